--- The lens "Run again".
local M = {}

--- Returns a shell that reads the server's quoting, $'\n' included: the user's if it does.
---@return string?
local function shell()
  if vim.fn.has('win32') == 1 then
    return nil
  end
  if vim.list_contains({ 'bash', 'zsh', 'ksh' }, vim.fs.basename(vim.o.shell)) then
    return vim.o.shell
  end
  return vim.fn.executable('bash') == 1 and 'bash' or nil
end

--- Types an entry's command into a new terminal. It comes from a note, so Enter is left to the user.
---@param command lsp.Command
---@param context { bufnr: integer }
function M.run_again(command, context)
  local request = command.arguments[1] --[[@as { line: string, cwd: string }]]
  local line, program = request.line, require('handoff.server').program()
  if program and program ~= 'handoff-ls' and vim.startswith(vim.fs.basename(program), 'handoff-ls') then
    local quoted = vim.fn.exepath(program):gsub("'", [['\'']])
    line = ("'%s'%s"):format(quoted, line:sub(#'handoff-ls' + 1))
  end
  local sh = shell()
  if not sh or line:find('%c') then
    return vim.notify('handoff: cannot type this safely; run it in bash: ' .. request.line, vim.log.levels.WARN)
  end

  -- The run rewrites the note on disk: save it first, and reload it on return.
  vim.api.nvim_buf_call(context.bufnr, function()
    vim.cmd.update()
  end)
  local reload = vim.schedule_wrap(function()
    if vim.api.nvim_buf_is_loaded(context.bufnr) then
      vim.cmd.checktime(context.bufnr)
    end
  end)

  vim.cmd('botright 12new')
  vim.api.nvim_create_autocmd({ 'TermLeave', 'BufLeave' }, { buffer = 0, callback = reload })
  local typed = false
  vim.fn.jobstart({ sh }, {
    term = true,
    cwd = request.cwd,
    on_exit = reload,
    on_stdout = function(job, output)
      if not typed and table.concat(output) ~= '' then
        typed = true
        vim.fn.chansend(job, line)
      end
    end,
  })
  vim.cmd.startinsert()
end

return M
