-- Neovim 0.11 or later. Copy this file to ~/.config/nvim/lsp/, and add to init.lua:
--   vim.lsp.enable('proofread')

-- Neovim knows no file type for MDX, and starts no server without one.
if not vim.filetype.match({ filename = 'page.mdx' }) then
  vim.filetype.add({ extension = { mdx = 'markdown.mdx' } })
end

local function add_commands(client, buffer)
  vim.api.nvim_buf_create_user_command(buffer, 'ProofreadFix', function()
    vim.lsp.buf.code_action({ apply = true, context = { only = { 'source.fixAll.proofread' } } })
  end, { desc = 'Fix all safe findings' })

  vim.api.nvim_buf_create_user_command(buffer, 'ProofreadReview', function(call)
    local lines = {
      start = { line = call.line1 - 1, character = 0 },
      ['end'] = { line = call.line2, character = 0 },
    }
    local command = call.range > 0 and 'proofread.reviewSelection' or 'proofread.reviewDocument'
    client:exec_cmd({ command = command, arguments = { vim.uri_from_bufnr(buffer), lines } })
  end, { range = true, desc = 'Review the document, or a range, with the model' })
end

return {
  cmd = { 'proofread', 'lsp' },
  filetypes = { 'markdown', 'mdx', 'markdown.mdx' },
  root_markers = { '.git', 'proofread.toml' },
  on_attach = add_commands,
}
