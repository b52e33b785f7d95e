--- Finds and starts the server.
local M = { name = 'handoff_ls' }

--- Returns the configured program, unless `cmd` is a function.
---@return string?
function M.program()
  local cmd = vim.lsp.config[M.name].cmd
  return type(cmd) == 'table' and cmd[1] or nil
end

--- Says why the server cannot start and what to do, if that is known.
---@return string?
function M.fault()
  local program = M.program()
  if program and vim.fn.executable(program) == 0 then
    return program .. ' is not an executable program. Put handoff-ls on PATH, or see :help handoff-cmd'
  end
end

--- Reports whether a buffer's name suggests a note. Whether it is one is for the server to say.
---@param buf integer
---@return boolean
function M.has_note_name(buf)
  local tail = vim.api.nvim_buf_get_name(buf):lower():match('[^/\\]*[/\\]?[^/\\]*$')
  return vim.iter({ 'hand[-_]?off', 'handover', 'checkpoint' }):any(function(word)
    return tail:find(word) ~= nil
  end)
end

--- Returns the current buffer's client, or else one for its checkout, started if need be.
---@return vim.lsp.Client? client
---@return string folder_or_fault
function M.connect()
  local config = vim.deepcopy(vim.lsp.config[M.name] or {})
  local cwd = vim.fn.getcwd()
  local is_file = vim.bo.buftype == '' and vim.api.nvim_buf_get_name(0) ~= ''
  local folder = vim.fs.root(is_file and 0 or cwd, config.root_markers or {}) or cwd

  local client = vim.lsp.get_clients({ name = M.name, bufnr = 0 })[1]
  if client then
    return client, client.root_dir or folder
  end
  local fault = M.fault()
  if fault then
    return nil, fault
  end
  config.root_dir = folder
  local id = vim.lsp.start(config, { attach = false })
  local started = id and vim.lsp.get_client_by_id(id)
  if started then
    vim.wait(10000, function()
      return started.initialized or started:is_stopped()
    end, 10)
    if started.initialized then
      return started, folder
    end
  end
  return nil, 'the server did not start. Run :checkhealth handoff'
end

return M
