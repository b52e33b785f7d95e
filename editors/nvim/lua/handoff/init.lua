local M = {}

--- Returns the like of "handoff: stale" for a note, and "" for any other buffer.
---@param buf? integer the current buffer by default
---@return string
function M.statusline(buf)
  local note = require('handoff.status').of_buffer(buf or 0)
  return note and 'handoff: ' .. note.verdict or ''
end

return M
