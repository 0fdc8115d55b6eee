-- Fixes a finding that stands after an emoji, accepts a word, and saves.

local encoding = arg[1]

local function wait_for_findings(count)
  local arrived = vim.wait(20000, function() return #vim.diagnostic.get(0) == count end)
  assert(arrived, ('expected %d findings: %s'):format(count, vim.inspect(vim.diagnostic.get(0))))
end

local function act_on_first_finding(word, title)
  local found = vim.diagnostic.get(0)[1]
  local marked = vim.api.nvim_buf_get_text(0, found.lnum, found.col, found.end_lnum, found.end_col, {})
  assert(marked[1] == word, 'the finding marks ' .. marked[1])
  vim.api.nvim_win_set_cursor(0, { found.lnum + 1, found.col })
  vim.lsp.buf.code_action({ apply = true, filter = function(action) return vim.startswith(action.title, title) end })
end

vim.lsp.config('proofread', {
  cmd = { 'proofread', 'lsp', '--language', 'en' },
  capabilities = { general = { positionEncodings = { encoding } } },
})
vim.lsp.enable('proofread')
vim.cmd.edit('post.md')
wait_for_findings(2)
assert(vim.lsp.get_clients()[1].offset_encoding == encoding)

act_on_first_finding('recieve', 'Replace with')
wait_for_findings(1)
act_on_first_finding('teh', 'Accept the word')
wait_for_findings(0)

vim.api.nvim_buf_set_text(0, 2, #'😀 We ', 2, #'😀 We receive', { 'recieve' })
wait_for_findings(1)
vim.cmd.ProofreadFix()
wait_for_findings(0)
vim.cmd.write()
