--- Code lenses and inlay hints. Ours change while the text does not, and Neovim 0.12
--- misses some of those changes, which would leave "current" on a stale note.
local M = {}

--- Turns them on, once, so that the user can turn them off again.
---@param buf integer
function M.show(buf)
  if vim.g.handoff_decorations ~= false and vim.g.handoff_decorations ~= 0 and not vim.b[buf].handoff_decorated then
    vim.b[buf].handoff_decorated = true
    vim.lsp.inlay_hint.enable(true, { bufnr = buf })
    vim.lsp.codelens.enable(true, { bufnr = buf })
  end
end

--- Lets show act again: Neovim turns hints off when a client detaches, as on :edit.
---@param buf integer
function M.forget(buf)
  vim.b[buf].handoff_decorated = nil
end

--- After an edit Neovim keeps a spent timer, takes it for a request to come and ignores
--- every refresh. No public function clears it without making the lenses flicker.
---@type lsp.Handler
function M.refresh_lenses(err, params, context)
  for _, provider in pairs(vim.tbl_get(package.loaded, 'vim.lsp._capability', 'all', 'codelens', 'active') or {}) do
    if provider.timer and provider.timer:is_closing() then
      provider.timer = nil
    end
  end
  return vim.lsp.handlers['workspace/codeLens/refresh'](err, params, context)
end

--- Neovim's own handler skips hidden buffers. Enabling hints anew asks for them in any buffer.
---@type lsp.Handler
function M.refresh_hints(_, _, context)
  local client = vim.lsp.get_client_by_id(context.client_id)
  for buf in pairs(client and client.attached_buffers or {}) do
    if vim.lsp.inlay_hint.is_enabled({ bufnr = buf }) then
      vim.lsp.inlay_hint.enable(true, { bufnr = buf })
    end
  end
  return vim.NIL
end

--- Neovim draws only the first answer for a version of the text, so drop one that a later request replaces.
---@type lsp.Handler
function M.receive_hints(err, hints, context)
  local client = vim.lsp.get_client_by_id(context.client_id)
  for id, request in pairs(client and client.requests or {}) do
    local same = request.method == context.method and request.bufnr == context.bufnr
    if same and request.type == 'pending' and id > (context.request_id or id) then
      return
    end
  end
  return vim.lsp.handlers['textDocument/inlayHint'](err, hints, context)
end

return M
