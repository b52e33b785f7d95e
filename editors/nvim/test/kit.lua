--- What the tests share: real repositories, and waiting.
local M = {}

function M.wait(what, condition)
  if not vim.wait(60000, condition, 20) then
    local state = { said = M.said, rules = M.rules(0), lines = M.text() }
    error(('timed out waiting for %s\n%s'):format(what, vim.inspect(state)), 2)
  end
end

function M.equal(got, want)
  if not vim.deep_equal(got, want) then
    error(('got %s, want %s'):format(vim.inspect(got), vim.inspect(want)), 2)
  end
end

function M.contains(text, part)
  if not text:find(part, 1, true) then
    error(('%q is not in:\n%s'):format(part, text), 2)
  end
end

function M.run(...)
  local result = vim.system({ ... }, { text = true }):wait()
  assert(result.code == 0, result.stderr)
  return vim.trim(result.stdout)
end

function M.write(name, text)
  vim.fn.writefile(vim.split(text, '\n'), name)
end

function M.read(name)
  return table.concat(vim.fn.readfile(name), '\n')
end

function M.text()
  return table.concat(vim.api.nvim_buf_get_lines(0, 0, -1, false), '\n')
end

function M.commit(name, text)
  M.write(name, text)
  M.run('git', 'add', name)
  M.run('git', '-c', 'user.name=Test', '-c', 'user.email=test@example.com', 'commit', '-qm', 'Change ' .. name)
end

--- Makes a repository and enters it. Its name needs escaping in a URI.
function M.repository()
  local dir = vim.fn.tempname() .. ' é(1)'
  M.run('git', 'init', '-q', dir)
  vim.fn.chdir(dir)
  M.commit('app.txt', 'one')
end

--- Makes a repository whose note is current and has one pass.
function M.repository_with_note()
  M.repository()
  M.run('handoff-ls', 'new', '--short', '--objective', 'Count to two.', '--next', 'Count on.')
  M.write('HANDOFF.md', (M.read('HANDOFF.md'):gsub('<!%-%-.-%-%->', 'Counted to one.')))
  M.run('handoff-ls', 'run', '--', 'cat', 'app.txt')
end

--- Returns our warnings and errors in a buffer, by rule.
function M.rules(buf)
  local rules = {}
  for _, d in ipairs(vim.diagnostic.get(buf, { severity = { min = vim.diagnostic.severity.WARN } })) do
    if d.source == 'handoff-ls' then
      table.insert(rules, d.code)
    end
  end
  table.sort(rules)
  return rules
end

function M.wait_for(verdict, rules)
  M.wait(verdict .. ' with ' .. vim.inspect(rules), function()
    return require('handoff').statusline() == 'handoff: ' .. verdict and vim.deep_equal(M.rules(0), rules)
  end)
end

function M.go_to(text)
  assert(vim.fn.search('\\V' .. text, 'cw') > 0, text .. ' is not in the buffer')
end

function M.fix(title)
  local tick = vim.b.changedtick
  vim.lsp.buf.code_action({
    apply = true,
    filter = function(action)
      return action.kind == 'quickfix' and vim.startswith(action.title, title)
    end,
  })
  M.wait(title, function()
    return vim.b.changedtick ~= tick
  end)
end

function M.wait_for_lens(title)
  M.wait('the lens ' .. title, function()
    return vim.iter(vim.lsp.codelens.get({ bufnr = 0 })):any(function(item)
      return vim.startswith(item.lens.command.title, title)
    end)
  end)
end

function M.wait_for_hint(buf, label)
  M.wait('the hint ' .. label, function()
    return vim.iter(vim.lsp.inlay_hint.get({ bufnr = buf })):any(function(item)
      return item.inlay_hint.label == label
    end)
  end)
end

M.said = {}

function M.wait_for_message(part)
  M.wait('the message ' .. part, function()
    return table.concat(M.said, '\n'):find(part, 1, true) ~= nil
  end)
end

function M.health()
  vim.cmd.checkhealth('handoff')
  M.wait('the report', function()
    return M.text():find('handoff_ls is') ~= nil
  end)
  return M.text()
end

return M
