local t = require('kit')

local cases = {}

local function open_current_note()
  t.repository_with_note()
  vim.cmd.edit('HANDOFF.md')
  t.wait_for('current', {})
end

local function drift_and_fix()
  t.commit('app.txt', 'two')
  t.wait_for('stale', { 'evidence-stale', 'head-moved' })
  t.go_to('- HEAD:')
  t.fix('Refresh snapshot')
  t.wait_for('stale', { 'evidence-stale' })
  t.go_to('`cat app.txt`')
  t.fix('Mark evidence stale')
  t.wait_for('unknown', {})

  vim.cmd.write()
  local saved = t.read('HANDOFF.md')
  t.contains(saved, '- HEAD: `' .. t.run('git', 'rev-parse', 'HEAD'))
  t.contains(saved, '`cat app.txt`: passed')
  t.contains(saved, '  - Stale: ')
end

cases['a closed note drifts, and both fixes reach the file'] = function()
  t.repository_with_note()
  t.write('app.txt', 'edited')
  t.write('.git/info/exclude', 'README.md')
  t.write('README.md', '# Ordinary')
  vim.cmd.edit('README.md')
  t.wait('a problem for the closed note', function()
    local buf = vim.fn.bufnr('HANDOFF.md')
    return buf > 0 and vim.deep_equal(t.rules(buf), { 'evidence-stale' }) and not vim.api.nvim_buf_is_loaded(buf)
  end)
  t.equal(vim.diagnostic.get(0), {})
  t.equal(require('handoff').statusline(), '')
  t.equal(vim.lsp.inlay_hint.is_enabled({ bufnr = 0 }), false)

  vim.cmd.edit('HANDOFF.md')
  t.wait_for('stale', { 'evidence-stale', 'worktree-changed' })
  t.wait_for_lens('Stale')
  drift_and_fix()
end

cases['it works beside another Markdown server'] = function()
  assert(vim.fn.executable('marksman') == 1, 'marksman is not on PATH')
  vim.lsp.config('marksman', { cmd = { 'marksman', 'server' }, filetypes = { 'markdown' }, root_markers = { '.git' } })
  vim.lsp.enable('marksman')
  open_current_note()
  vim.fn.append('$', { '', 'See [[nowhere]].' })
  local function theirs()
    return vim.iter(vim.diagnostic.get(0)):any(function(d)
      return d.source == 'Marksman'
    end)
  end
  t.wait("marksman's diagnostic", theirs)
  drift_and_fix()
  t.wait("marksman's diagnostic to stay", theirs)
end

cases['lenses and hints follow the checkout'] = function()
  open_current_note()
  t.wait_for_lens('Current')
  vim.cmd.edit() -- which detaches the client and attaches it again
  t.commit('app.txt', 'two')
  t.wait_for_lens('Stale')
  t.wait_for_hint(0, '1 commit behind')
end

cases['lenses and hints follow it in a note that was edited and hidden'] = function()
  open_current_note()
  local note = vim.api.nvim_get_current_buf()
  vim.fn.append(vim.fn.search('## Next') - 1, { '- Browser test: not-run', '' })
  t.wait_for_lens('1 passed (1 current), 1 not')
  vim.cmd.enew()
  t.commit('app.txt', 'two')
  t.wait_for_hint(note, '1 commit behind')
  vim.cmd.buffer(note)
  t.wait_for_lens('Stale')
end

cases['decorations can be left alone'] = function()
  vim.g.handoff_decorations = false
  open_current_note()
  t.equal(vim.lsp.inlay_hint.is_enabled({ bufnr = 0 }), false)
end

cases[':Handoff new starts the server and never overwrites'] = function()
  t.repository()
  vim.cmd('Handoff new count')
  t.wait('the note', function()
    return vim.endswith(vim.api.nvim_buf_get_name(0), '/.handoff/count.md') and require('handoff').statusline() ~= ''
  end)
  t.contains(t.text(), t.run('git', 'rev-parse', 'HEAD'))
  t.equal(#vim.lsp.get_clients(), 1)
  vim.cmd('Handoff new count')
  t.wait_for_message('already exists')
end

cases[':Handoff refresh and stale find the note from another buffer'] = function()
  t.repository_with_note()
  t.commit('app.txt', 'two')
  vim.cmd.edit('app.txt')
  vim.cmd('Handoff refresh')
  t.wait_for('stale', { 'evidence-stale' })
  vim.cmd('Handoff stale')
  t.wait_for('unknown', {})
  t.contains(t.text(), '  - Stale: ')
  vim.cmd('Handoff refresh')
  t.wait_for_message('up to date')
end

cases[':Handoff completes, and explains a mistake'] = function()
  t.equal(vim.fn.getcompletion('Handoff ', 'cmdline'), { 'new', 'refresh', 'stale' })
  t.equal(vim.fn.getcompletion('Handoff new ', 'cmdline'), {})
  vim.cmd('Handoff renew')
  t.wait_for_message('usage')
  t.repository()
  vim.cmd('Handoff refresh')
  t.wait_for_message('no active note')
end

cases['Run again types the line and waits for Enter'] = function()
  vim.o.shell = 'sh' -- which cannot read every line, so bash stands in
  t.repository_with_note()
  t.write('app.txt', 'two')
  vim.lsp.config('handoff_ls', { cmd = { vim.fn.exepath('handoff-ls'), 'lsp' } })
  vim.env.PATH = '/usr/bin:/bin'
  vim.cmd.edit('HANDOFF.md')
  t.wait_for_lens('Run again')
  t.go_to('`cat app.txt`')
  vim.lsp.codelens.run()
  t.wait('the line', function()
    return vim.bo.buftype == 'terminal' and t.text():gsub('%s', ''):find('--catapp.txt', 1, true) ~= nil
  end)
  -- These words join the command only if it has not been submitted.
  vim.fn.chansend(vim.bo.channel, ' ./app.txt\r')
  t.wait('the run', function()
    return t.read('HANDOFF.md'):find('`cat app.txt ./app.txt`: passed', 1, true) ~= nil
  end)
  vim.cmd.wincmd('p')
  t.wait('the note to be reloaded', function()
    return t.text():find('./app.txt`: passed', 1, true) ~= nil
  end)
end

cases['no verdict outlives the server'] = function()
  open_current_note()
  vim.lsp.get_clients()[1]:stop(true)
  t.wait('an empty status line', function()
    return require('handoff').statusline() == ''
  end)
end

cases['only records with the name of a note are sent'] = function()
  t.repository()
  vim.cmd.edit('package.json')
  local other = vim.api.nvim_get_current_buf()
  vim.cmd.edit('handoff.yaml')
  t.wait('the client', function()
    return #vim.lsp.get_clients({ bufnr = 0 }) == 1
  end)
  t.equal(#vim.lsp.get_clients({ bufnr = other }), 0)
end

cases['the health check lists the notes'] = function()
  open_current_note()
  local report = t.health()
  t.contains(report, 'OK handoff-ls ')
  t.contains(report, 'HANDOFF.md is current')
end

cases['a missing server is explained'] = function()
  t.repository_with_note()
  vim.lsp.config('handoff_ls', { cmd = { 'no-such-server', 'lsp' } })
  vim.cmd.edit('HANDOFF.md')
  t.wait_for_message('Put handoff-ls on PATH')
  t.contains(t.health(), 'ERROR no-such-server is not an executable program')
end

cases['the help file has its tags'] = function()
  local copy = vim.fn.tempname()
  vim.fn.mkdir(copy .. '/doc', 'p')
  t.write(copy .. '/doc/handoff.txt', t.read(vim.api.nvim_get_runtime_file('doc/handoff.txt', false)[1]))
  vim.cmd.helptags(copy .. '/doc')
  vim.opt.runtimepath:append(copy)
  vim.cmd.help('handoff-cmd')
  t.contains(vim.api.nvim_get_current_line(), '*handoff-cmd*')
end

return cases
