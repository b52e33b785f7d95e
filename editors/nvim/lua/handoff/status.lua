--- Holds what each running server last said of its notes.
local decorations = require('handoff.decorations')
local server = require('handoff.server')

local M = {}

---@class handoff.Note
---@field uri string
---@field path string
---@field verdict 'current'|'stale'|'unknown'
---@field reason string
---@field active boolean

--- Weak, and read only through live clients, so that no verdict outlives its server.
---@type table<vim.lsp.Client, handoff.Note[]>
local notes_of = setmetatable({}, { __mode = 'k' })

local function announce()
  vim.api.nvim_exec_autocmds('User', { pattern = 'HandoffStatus', modeline = false })
  vim.cmd.redrawstatus({ bang = true })
end

vim.api.nvim_create_autocmd('LspDetach', {
  group = vim.api.nvim_create_augroup('handoff.status', {}),
  callback = function(event)
    if notes_of[vim.lsp.get_client_by_id(event.data.client_id)] then
      decorations.forget(event.buf)
      vim.schedule(announce)
    end
  end,
})

--- Decorates the notes among a client's buffers.
---@param client vim.lsp.Client
local function decorate_notes(client)
  for buf in pairs(client.attached_buffers) do
    if M.of_buffer(buf) then
      decorations.show(buf)
    end
  end
end

-- Opening a note that is listed already changes no status.
vim.api.nvim_create_autocmd('LspAttach', {
  group = 'handoff.status',
  callback = function(event)
    local client = vim.lsp.get_client_by_id(event.data.client_id)
    if client and notes_of[client] then
      vim.schedule(function()
        decorate_notes(client)
      end)
    end
  end,
})

---@param client_id integer
---@param notes handoff.Note[] without their paths
function M.update(client_id, notes)
  local client = vim.lsp.get_client_by_id(client_id)
  if not client then
    return
  end
  for _, note in ipairs(notes) do
    note.path = vim.fs.normalize(vim.uri_to_fname(note.uri), { expand_env = false })
  end
  notes_of[client] = notes
  decorate_notes(client)
  announce()
end

--- Returns a client's notes, or nil if it has not listed them yet.
---@param client vim.lsp.Client
---@return handoff.Note[]?
function M.of_client(client)
  return not client:is_stopped() and notes_of[client] or nil
end

---@param buf integer
---@return handoff.Note?
function M.of_buffer(buf)
  for _, client in ipairs(vim.lsp.get_clients({ name = server.name, bufnr = buf })) do
    local path = vim.fs.normalize(vim.api.nvim_buf_get_name(buf), { expand_env = false })
    for _, note in ipairs(M.of_client(client) or {}) do
      if note.path == path then
        return note
      end
    end
  end
end

return M
