-- Tests `cif lsp` end to end: nvim --clean -l engine_plugin/editors/neovim/test.lua PATH_OF_CIF
--
-- Each case starts a second, headless Neovim that has only cif.lua for its set-up, and works in it on a copy of a
-- shipped world. The keys, the completion menu, the snippets and the applying of edits are all Neovim's own.

local PATIENCE_MS = 60000

local here = vim.fs.dirname(vim.fn.fnamemodify(arg[0], ":p"))
local worlds = vim.fs.normalize(here .. "/../../../assets/worlds")
local cif = vim.fn.exepath(arg[1] or "")
if cif == "" then
  io.stderr:write("usage: nvim --clean -l test.lua PATH_OF_CIF\n")
  vim.cmd("cquit 2")
end
cif = vim.fn.fnamemodify(cif, ":p")

-- Neovim removes its temporary folder when it exits.
local scratch = vim.fn.tempname()
vim.fn.mkdir(scratch .. "/bin", "p")
assert(vim.uv.fs_symlink(cif, scratch .. "/bin/cif"))

local function expect(holds, message, ...)
  if not holds then
    error(message:format(...), 2)
  end
  return holds
end

--- Runs a command, which must succeed, and returns its output.
local function run(command, input)
  local result = vim.system(command, { stdin = input, text = true, timeout = PATIENCE_MS }):wait()
  expect(result.code == 0, "`%s` failed:\n%s%s", table.concat(command, " "), result.stdout, result.stderr)
  return result.stdout
end

--- Sends requests to `cif console`, and returns the answers both decoded and as text.
local function console(world, requests)
  local output = run({ cif, "console", world, "--json" }, table.concat(requests, "\n") .. "\n")
  local lines = vim.split(output, "\n", { trimempty = true })
  local answers = {}
  for index, line in ipairs(lines) do
    answers[index] = vim.json.decode(line)
    expect(not answers[index].error, "the console refused request %d: %s", index, line)
  end
  return answers, lines
end

local function copy(world)
  local folder = vim.fn.tempname()
  run({ "cp", "-R", worlds .. "/" .. world, folder })
  return folder
end

local function wait(what, ready)
  local deadline = vim.uv.hrtime() + PATIENCE_MS * 1e6
  repeat
    local result = ready()
    if result then
      return result
    end
    vim.wait(20)
  until vim.uv.hrtime() > deadline
  error("timed out waiting for " .. what, 2)
end

-- The editor under test.

local editor

local function call(method, ...)
  local result = vim.rpcrequest(editor, method, ...)
  if result ~= vim.NIL then
    return result
  end
end

local function lua(code, ...)
  return call("nvim_exec_lua", code, { ... })
end

--- Presses keys, and waits until they and any keys that they set off have been read.
local function press(keys)
  call("nvim_input", keys)
  wait("the keys " .. keys, function()
    return not call("nvim_get_mode").blocking and call("nvim_call_function", "state", { "m" }) == ""
  end)
end

local function text()
  return table.concat(call("nvim_buf_get_lines", 0, 0, -1, true), "\n")
end

local function diagnostics()
  return lua([[return vim.tbl_map(function(found)
    return { file = vim.fn.bufname(found.bufnr), line = found.lnum + 1, column = found.col, message = found.message }
  end, vim.diagnostic.get())]])
end

local function wait_for_diagnostic(word)
  return wait("a diagnostic about " .. word, function()
    return vim.iter(diagnostics()):find(function(found)
      return found.message:find(word, 1, true)
    end)
  end)
end

local function wait_for_no_diagnostics()
  wait("the diagnostics to go", function()
    return #diagnostics() == 0
  end)
end

local function open(file)
  call("nvim_cmd", { cmd = "edit", args = { file } }, vim.empty_dict())
  wait("the server to attach", function()
    return lua([[return #vim.lsp.get_clients({ name = "cif", bufnr = 0 }) == 1]])
  end)
end

--- The row and column, from 0, of the buffer's nth byte.
local function position(nth)
  local before = text():sub(1, nth - 1)
  return select(2, before:gsub("\n", "")), #before:match("[^\n]*$")
end

--- Replaces the bytes from `first` to `last` with one line. If it has a `|`, the cursor is left just before that.
local function replace(first, last, with)
  local row, column = position(first)
  local end_row, end_column = position(last + 1)
  call("nvim_buf_set_text", 0, row, column, end_row, end_column, { (with:gsub("|", "")) })
  if with:find("|") then
    call("nvim_win_set_cursor", 0, { row + 1, column + with:find("|") - 2 })
  end
end

local function find(pattern, from)
  local first, last = text():find(pattern, from)
  expect(first, "the buffer has no %s", pattern)
  return first, last
end

--- Opens the completion menu after the cursor, and accepts the first entry whose label matches.
local function complete(pattern)
  press("a<C-x><C-o>")
  local index = wait("a completion like " .. pattern, function()
    for index, entry in ipairs(call("nvim_call_function", "complete_info", { { "items" } }).items) do
      if entry.abbr:find(pattern) then
        return index
      end
    end
  end)
  press(("<C-n>"):rep(index))
  press("<C-y>")
end

local function leave_insert()
  press("<C-\\><C-n>")
  lua("vim.snippet.stop()")
end

-- The cases.

local function adds_an_exchange_by_completion()
  local world = copy("village")
  open(world .. "/exchanges.ron")
  local item = find("\n%]%s*$") + 1
  call("nvim_buf_set_lines", 0, position(item), (position(item)), true, { "" })
  replace(item, item - 1, "    Exch|,")
  complete("^Exchange")
  expect(lua("return vim.snippet.active()"), "the item did not come as a snippet")
  press("Wave")
  leave_insert()
  local _, close = find("Exchange%b()", item)
  if text():sub(close + 1, close + 2) == ",," then
    replace(close + 1, close + 1, "")
  end

  -- Fills in a field of the snippet, or adds it after the name.
  local function field(name, shape, value)
    local first, last = text():find(name .. ": " .. shape, item)
    if first then
      replace(first, last, name .. ": " .. value)
    else
      _, last = find('name: "Wave"', item)
      replace(last + 1, last, ", " .. name .. ": " .. value)
    end
  end

  field("intent", '%b""', '"raise tr|"')
  complete("trust$")
  leave_insert()
  find('intent: "raise trust"', item)

  field("outcomes", "%b[]", '[Accept(name: "waved", then: ["flatt|"]), Reject(name: "ignored")]')
  -- Seeing this one go shows that the server has read the finished text.
  wait("a diagnostic about the half-typed effect", function()
    return #diagnostics() > 0
  end)
  complete("^flattered")
  expect(lua("return vim.snippet.active()"), "the type did not come with its places")
  press("i")
  press("<Tab>")
  press("r")
  leave_insert()
  find('then: %["flattered%(i, r%)"%]', item)

  wait_for_no_diagnostics()
  call("nvim_command", "silent write")
  run({ cif, "check", "--strict", world })
  local answers = console(world, { '{"op":"offers","initiator":"baker","responder":"smith"}' })
  expect(vim.iter(answers[1].offers):any(function(offer)
    return offer.exchange == "Wave"
  end), "the new exchange is not on offer")
end

local function mends_a_typo_by_its_quick_fix()
  open(copy("village") .. "/rules.ron")
  local before = text()
  local first, last = find("chatty")
  replace(first, last, "chaty")
  local found = wait_for_diagnostic("chaty")
  local row, column = position(first)
  expect(found.line == row + 1 and found.column == column, "the diagnostic is misplaced: %s", vim.inspect(found))

  call("nvim_win_set_cursor", 0, { found.line, found.column })
  lua([[vim.ui.select = function(choices, _, choose) choose(choices[1], 1) end]])
  press("gra")
  wait("the first quick fix to mend the typo", function()
    return text() == before
  end)
  wait_for_no_diagnostics()
end

local function renames_a_type_and_keeps_a_save()
  local world = copy("prom")
  local before, lines = console(world, {
    '{"op":"set","type":"buddy","first":"wren","second":"ash","value":83}',
    '{"op":"command","line":"auto"}',
    '{"op":"set","type":"buddy","first":"ash","second":"wren","value":17}',
    '{"op":"facts"}',
    '{"op":"save"}',
  })

  open(world .. "/schema/relationships.ron")
  local row, column = position((find('buddy"')))
  call("nvim_win_set_cursor", 0, { row + 1, column })
  lua([[vim.lsp.buf.rename("fondness")]])
  wait("the rename", function()
    return text():find('id: "fondness"')
  end)
  call("nvim_command", "silent wall")
  run({ cif, "check", world })
  for _, file in ipairs(vim.fn.globpath(world, "**/*.ron", true, true)) do
    for _, line in ipairs(vim.fn.readfile(file)) do
      expect(not line:gsub("//.*", ""):find("%f[%w_]buddy%("), "%s still has: %s", file, line)
    end
  end
  wait_for_no_diagnostics()

  -- The save is passed on as text, since decoding it would round its large numbers.
  local after = console(world, {
    '{"op":"load",' .. lines[5]:sub(2),
    '{"op":"query","conditions":"fondness(@ash, @wren) = 17"}',
    '{"op":"facts"}',
  })
  expect(#after[1].notes == 0, "the save loaded with notes: %s", vim.inspect(after[1].notes))
  expect(#after[2].bindings == 1, "the value did not follow the rename")
  for _, fact in ipairs(before[4].facts) do
    fact[2] = fact[2] == "buddy" and "fondness" or fact[2]
  end
  local function sorted(facts)
    return vim.fn.sort(vim.tbl_map(vim.json.encode, facts))
  end
  expect(vim.deep_equal(sorted(before[4].facts), sorted(after[3].facts)), "the loaded facts differ from the saved")
end

--- What the editor shows, for the report of a failure.
local function describe()
  press("<C-\\><C-n>")
  return lua([[
    local row, log = vim.fn.line("."), vim.lsp.log.get_filename()
    return table.concat(vim.fn.getline(math.max(row - 6, 1), row + 6), "\n")
      .. "\nmessages:" .. vim.fn.execute("messages")
      .. "\nlog:\n" .. (vim.uv.fs_stat(log) and table.concat(vim.fn.readfile(log, "", -10), "\n") or "")
  ]]) .. "\ndiagnostics: " .. vim.inspect(vim.list_slice(diagnostics(), 1, 10))
end

local failed = false
for _, case in ipairs({
  { "adds an exchange by completion", adds_an_exchange_by_completion },
  { "mends a typo by its quick fix", mends_a_typo_by_its_quick_fix },
  { "renames a type and keeps a save", renames_a_type_and_keeps_a_save },
}) do
  editor = vim.fn.jobstart({ vim.v.progpath, "--clean", "-n", "--embed", "--headless", "-u", here .. "/cif.lua" }, {
    rpc = true,
    env = { PATH = scratch .. "/bin:" .. vim.env.PATH, XDG_STATE_HOME = vim.fn.tempname() },
  })
  -- A request to an editor that hangs would never return, but it fails once the editor is gone.
  local pid, watchdog = vim.fn.jobpid(editor), vim.uv.new_timer()
  watchdog:start(3 * PATIENCE_MS, 0, function()
    vim.uv.kill(pid, "sigkill")
  end)
  local passed, failure = pcall(case[2])
  io.stdout:write(passed and "ok     " or "FAILED ", case[1], "\n")
  if not passed then
    failed = true
    io.stdout:write(tostring(failure), "\n", tostring(select(2, pcall(describe))), "\n")
  end
  io.stdout:flush()
  pcall(vim.rpcnotify, editor, "nvim_command", "qall!")
  if vim.fn.jobwait({ editor }, 5000)[1] == -1 then
    vim.fn.jobstop(editor)
  end
  watchdog:close()
end
vim.cmd(failed and "cquit 1" or "qall")
