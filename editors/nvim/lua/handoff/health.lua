--- :checkhealth handoff
local server = require('handoff.server')
local status = require('handoff.status')

local M = {}

local function check_program()
  local program, fault = server.program(), server.fault()
  if fault then
    return vim.health.error(fault)
  elseif not program then
    return vim.health.info('`cmd` is a function, so the program is not checked')
  end
  local ran, result = pcall(function()
    return vim.system({ program, '--version' }, { text = true }):wait(10000)
  end)
  if ran and result.code == 0 and vim.startswith(result.stdout or '', 'handoff-ls') then
    vim.health.ok(('%s (%s)'):format(vim.trim(result.stdout), vim.fn.exepath(program)))
  else
    vim.health.error(program .. ' does not answer --version as handoff-ls does', 'See :help handoff-cmd')
  end
end

local function check_clients()
  local clients = vim.lsp.get_clients({ name = server.name })
  if #clients == 0 then
    vim.health.info('No server is running. One starts when you open a Markdown file')
  end
  for _, client in ipairs(clients) do
    vim.health.ok('Running in ' .. (client.root_dir or 'no checkout'))
    for _, note in ipairs(status.of_client(client) or {}) do
      local reason = note.reason ~= '' and ': ' .. note.reason or ''
      vim.health.info(('%s is %s%s'):format(vim.fn.fnamemodify(note.path, ':~:.'), note.verdict, reason))
    end
  end
end

function M.check()
  vim.health.start('handoff')
  if vim.fn.has('nvim-0.12') == 0 then
    return vim.health.error('Neovim 0.12 or later is needed')
  end
  if vim.lsp.is_enabled(server.name) then
    vim.health.ok(server.name .. ' is enabled')
  else
    vim.health.warn(server.name .. ' is not enabled', "Add vim.lsp.enable('handoff_ls') to init.lua")
  end
  check_program()
  check_clients()
end

return M
