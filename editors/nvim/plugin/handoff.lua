vim.api.nvim_create_user_command('Handoff', function(call)
  require('handoff.commands').run(call.fargs)
end, {
  nargs = '+',
  bar = true,
  desc = 'Make a handoff note, refresh its snapshot or mark its stale evidence',
  complete = function(lead, line)
    return require('handoff.commands').complete(lead, line)
  end,
})

-- Neovim only logs a server that is not installed, and the note would look clean.
vim.api.nvim_create_autocmd('FileType', {
  group = vim.api.nvim_create_augroup('handoff', {}),
  pattern = 'markdown',
  callback = function(event)
    local server = require('handoff.server')
    local fault = vim.lsp.is_enabled(server.name) and server.has_note_name(event.buf) and server.fault()
    if fault then
      vim.schedule(function()
        vim.notify_once('handoff: ' .. fault, vim.log.levels.WARN)
      end)
    end
  end,
})
