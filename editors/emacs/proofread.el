;;; proofread.el --- Run proofread through Eglot  -*- lexical-binding: t; -*-

;;; Commentary:

;; Load this file from your init file.  It needs Eglot and markdown-mode.
;; Eglot runs one server a buffer, so this takes the place of any other for Markdown.

;;; Code:

(require 'eglot)

(add-to-list 'eglot-server-programs '((markdown-mode markdown-ts-mode) "proofread" "lsp"))
(add-hook 'markdown-mode-hook #'eglot-ensure)

(defun proofread-fix ()
  "Fix all safe findings in this buffer."
  (interactive)
  (eglot-code-actions (point-min) (point-max) "source.fixAll.proofread" t))

(defun proofread-review ()
  "Review the region, or else the buffer, with the model."
  (interactive)
  (let ((range (and (use-region-p)
                    (list :start (eglot--pos-to-lsp-position (region-beginning))
                          :end (eglot--pos-to-lsp-position (region-end))))))
    (eglot--signal-textDocument/didChange)
    (jsonrpc-async-request
     (eglot-current-server) :workspace/executeCommand
     (list :command (if range "proofread.reviewSelection" "proofread.reviewDocument")
           :arguments (vector (eglot--TextDocumentIdentifier) range))
     :timeout 300)))

(provide 'proofread)
;;; proofread.el ends here
