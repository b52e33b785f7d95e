---@type vim.lsp.Config
return {
  cmd = { 'handoff-ls', 'lsp' },
  filetypes = { 'markdown', 'yaml', 'json' },
  root_markers = { '.git', '.handoff' },

  -- Any Markdown may be a note. YAML and JSON are sent only under a note's name.
  root_dir = function(buf, on_dir)
    local is_record = vim.list_contains({ 'yaml', 'json' }, vim.bo[buf].filetype)
    if not is_record or require('handoff.server').has_note_name(buf) then
      on_dir() -- root_markers decide
    end
  end,

  capabilities = { experimental = { handoff = true } },
  handlers = {
    ['handoff/status'] = function(_, params, context)
      require('handoff.status').update(context.client_id, params.notes)
    end,
    ['workspace/codeLens/refresh'] = function(...)
      return require('handoff.decorations').refresh_lenses(...)
    end,
    ['workspace/inlayHint/refresh'] = function(...)
      return require('handoff.decorations').refresh_hints(...)
    end,
    ['textDocument/inlayHint'] = function(...)
      return require('handoff.decorations').receive_hints(...)
    end,
  },
  commands = {
    ['handoff.runAgain'] = function(command, context)
      require('handoff.terminal').run_again(command, context)
    end,
  },
}
