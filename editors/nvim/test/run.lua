-- Runs each case in a Neovim of its own, with handoff-ls, git and marksman from PATH:
--
--   nvim --clean -l test/run.lua [CASE]

local script = vim.fs.abspath(arg[0])
local here = vim.fs.dirname(script)
package.path = here .. '/?.lua;' .. package.path
local cases = require('cases')

local function run_case(name)
  local home = vim.fn.tempname()
  vim.fn.mkdir(home)
  vim.env.HOME, vim.env.GIT_CONFIG_GLOBAL, vim.env.GIT_CONFIG_NOSYSTEM = home, home .. '/gitconfig', '1'
  vim.o.swapfile = false
  vim.opt.runtimepath:append(vim.fs.dirname(here))
  vim.cmd.runtime('plugin/handoff.lua')
  ---@diagnostic disable-next-line: duplicate-set-field
  vim.notify = function(message)
    table.insert(require('kit').said, message)
  end

  vim.lsp.enable('handoff_ls')
  assert(cases[name], 'no such case')()
  -- Neovim's own Markdown plugin silences an E31 when a buffer is reloaded.
  assert(vim.v.errmsg == '' or vim.startswith(vim.v.errmsg, 'E31:'), vim.v.errmsg)
end

if arg[1] then
  return run_case(arg[1])
end

local failed = false
for name in vim.spairs(cases) do
  local result = vim.system({ vim.v.progpath, '--clean', '-l', script, name }, { text = true }):wait(300000)
  if result.code == 0 and result.signal == 0 then
    io.write('ok    ', name, '\n')
  else
    io.write('FAIL  ', name, '\n', result.stderr or '', '\n')
    failed = true
  end
end
os.exit(failed and 1 or 0)
