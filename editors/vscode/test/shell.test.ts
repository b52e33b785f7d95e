import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import * as os from "node:os";
import * as path from "node:path";
import { after, test } from "node:test";
import { lineFor } from "../src/shell";

const dir = fs.mkdtempSync(path.join(os.tmpdir(), "handoff it's "));
after(() => fs.rmSync(dir, { recursive: true }));
const program = path.join(dir, "handoff-ls");
fs.writeFileSync(program, `#!/bin/sh\nprintf '%s\\0' "$@"\n`, { mode: 0o755 });

/** Quotes as the server does. */
function serverLine(...args: string[]): string {
  const quote = (arg: string) => (/^[\p{L}\d@%+:,./_=-]+$/u.test(arg) ? arg : `'${arg.replaceAll("'", "'\\''")}'`);
  return ["handoff-ls", "run", "--", ...args].map(quote).join(" ");
}

function argumentsSeen(shell: string, line: string): string[] {
  const typed = lineFor(shell, program, line);
  assert.ok(typed);
  const env = { PATH: process.env.PATH, HOME: dir, POWERSHELL_TELEMETRY_OPTOUT: "1", POWERSHELL_UPDATECHECK: "Off" };
  const output = execFileSync(shell, ["-c", typed], { cwd: dir, encoding: "utf8", env: { ...process.env, ...env } });
  return output.split("\0").slice(2, -1);
}

const awkward = [
  ...[
    "a b",
    "it's",
    "''",
    "\\",
    "\\'; echo x; '",
    "a\\\\b",
    "$HOME",
    "$(echo x)",
    "`echo x`",
    "(echo x)",
    "a;b",
    "a|b",
  ],
  ...["a&b", ">x", "#", "!!", "{a,b}", "=ls", "%self", "@a", "a,b", "-a.b", "-a:b", "1kb", "0x10", "é", "’; echo x; ‘"],
  ...["*", "~", "./...", "--", "--a=b"],
];
const notForWindows = ["", '"', 'a "b" c', "a b\\", "--%"];

for (const shell of ["bash", "dash", "zsh", "fish", "pwsh"]) {
  test(`${shell} reads the same arguments`, () => {
    const args = shell === "pwsh" ? awkward : [...awkward, ...notForWindows];
    assert.deepEqual(argumentsSeen(shell, serverLine(...args)), args);
  });
}

test("escapes are typed only where they are understood", () => {
  const line = "handoff-ls run -- $'a\\nb\\047'";
  for (const shell of ["bash", "zsh"]) {
    assert.deepEqual(argumentsSeen(shell, line), ["a\nb'"]);
  }
  for (const shell of ["dash", "fish", "pwsh", "cmd.exe"]) {
    assert.equal(lineFor(shell, program, line), undefined, shell);
  }
});

test("Windows shells get quotes, or nothing", () => {
  const cmd = "C:\\Windows\\System32\\CMD.EXE";
  assert.equal(
    lineFor(cmd, "C:\\a b\\handoff-ls.exe", serverLine("npm", "a & b")),
    '"C:\\a b\\handoff-ls.exe" run -- npm "a & b"',
  );
  for (const arg of ["%PATH%", "!a!", 'a" & b', "a\\"]) {
    assert.equal(lineFor(cmd, program, serverLine(arg)), undefined, arg);
  }
  for (const arg of notForWindows) {
    assert.equal(lineFor("powershell.exe", program, serverLine(arg)), undefined, arg);
  }
});

test("nothing is typed into an unknown shell, or from a line that is not one plain command", () => {
  assert.equal(lineFor("/bin/nu", program, serverLine("ls")), undefined);
  for (const c of ["\n", "\r", "\t", "\x04", "\x0f", "\x1b", "\x7f", "\x85", "\u2028", "\u202e"]) {
    assert.equal(lineFor("bash", program, serverLine(`a${c}b`)), undefined, JSON.stringify(c));
  }
  for (const line of ["ls", "handoff-ls run -- a; b", "handoff-ls run -- 'a", "handoff-ls run -- $'a\\' b'"]) {
    assert.equal(lineFor("bash", program, line), undefined, line);
  }
});
