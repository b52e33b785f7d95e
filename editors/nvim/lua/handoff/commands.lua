--- The :Handoff command.
local server = require('handoff.server')
local status = require('handoff.status')

local M = {}

local subcommands = { 'new', 'refresh', 'stale' }
local edits = { refresh = 'handoff.refresh', stale = 'handoff.markStale' }

---@param message string
local function fail(message)
  vim.notify('handoff: ' .. message, vim.log.levels.ERROR)
end

---@param client vim.lsp.Client
---@param command string
---@param arguments string[]
---@param on_result fun(result: table)
local function execute(client, command, arguments, on_result)
  client:request('workspace/executeCommand', { command = command, arguments = arguments }, function(err, result)
    if err then
      fail(err.message)
    else
      on_result(result)
    end
  end)
end

--- Shows a file, without abandoning unsaved work.
---@param uri string
local function show(uri)
  local buf = vim.uri_to_bufnr(uri)
  if buf ~= vim.api.nvim_get_current_buf() then
    vim.cmd[vim.bo.modified and 'sbuffer' or 'buffer'](buf)
    vim.bo[buf].buflisted = true
  end
end

--- Picks the note in this buffer, else the only active one, else asks.
---@param client vim.lsp.Client
---@param on_choice fun(note: handoff.Note?)
local function choose(client, on_choice)
  vim.wait(5000, function()
    return status.of_client(client) ~= nil
  end, 10)
  local active = vim.tbl_filter(function(note)
    return note.active
  end, status.of_client(client) or {})

  local note = status.of_buffer(0) or #active == 1 and active[1]
  if note then
    on_choice(note)
  elseif #active == 0 then
    fail('there is no active note here. Make one with :Handoff new')
  else
    vim.ui.select(active, {
      prompt = 'Which note?',
      format_item = function(item)
        return ('%s (%s)'):format(vim.fn.fnamemodify(item.path, ':.'), item.verdict)
      end,
    }, on_choice)
  end
end

---@param args string[]
function M.run(args)
  local name = args[1]
  if name ~= 'new' and not (edits[name] and #args == 1) then
    return fail('usage: :Handoff new [TASK] | refresh | stale')
  end
  local client, folder = server.connect()
  if not client then
    return fail(folder)
  end

  if name == 'new' then
    return execute(client, 'handoff.new', { vim.uri_from_fname(folder), table.concat(args, ' ', 2) }, function(result)
      show(result.uri)
    end)
  end
  choose(client, function(note)
    if note then
      show(note.uri)
      vim.lsp.buf_attach_client(0, client.id) -- at once, so that the edit is made for this buffer
      execute(client, edits[name], { note.uri }, function(result)
        vim.notify(result.message)
      end)
    end
  end)
end

---@param lead string
---@param line string
---@return string[]
function M.complete(lead, line)
  if line:find('Han%a*%s+%S+%s') then
    return {}
  end
  return vim.tbl_filter(function(name)
    return vim.startswith(name, lead)
  end, subcommands)
end

return M
