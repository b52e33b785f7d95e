import assert from "node:assert/strict";
import * as os from "node:os";
import * as path from "node:path";
import { test } from "node:test";
import { type Repository, required } from "./repository";
import { briefly, eventually, Workbench } from "./workbench";

function story(name: string, steps: (code: Workbench, repo: Repository) => Promise<void>): void {
  test(name, { timeout: 600_000 }, async (t) => {
    const code = new Workbench();
    t.after(() => code.stop());
    try {
      await steps(code, code.repo);
    } catch (error) {
      const file = path.join(os.tmpdir(), `handoff-failed-${name.replace(/\W+/g, "-")}.png`);
      await code.page?.screenshot({ path: file }).then(() => t.diagnostic(`the screen is in ${file}`));
      throw error;
    }
  });
}

/** Writes a server that adds its process ID to a file on each start. Returns its path and a reader. */
function tracedServer(repo: Repository): { file: string; starts: () => number[] } {
  const script = `#!/bin/sh
[ "$1" = lsp ] && echo $$ >> '${repo.dir}/.git/starts'
exec '${required("HANDOFF_TEST_SERVER")}' "$@"
`;
  return {
    file: repo.write(".git/traced", script, 0o755),
    starts: () => repo.read(".git/starts").split("\n").filter(Boolean).map(Number),
  };
}

/** Changes the workspace's settings, which git is told to ignore. */
function configure(repo: Repository, settings: object): void {
  repo.write(".git/info/exclude", ".vscode/\n");
  repo.write(".vscode/settings.json", JSON.stringify(settings));
}

story("a closed note drifts, and both fixes reach the file", async (code, repo) => {
  repo.init().addNote().write("app.txt", "edited\n");
  await code.start();
  await code.status("stale").waitFor();
  await code.command("View: Focus Problems");
  await code.problem("evidence-stale").waitFor();
  assert.equal(await code.page.locator(".tab").count(), 0);

  await code.open("HANDOFF.md");
  await code.problem("worktree-changed").waitFor();
  repo.commit("app.txt", "two\n");
  await code.problem("head-moved").waitFor();
  await code.problem("worktree-changed").waitFor({ state: "hidden" });
  // The list merges duplicates; the count does not.
  await code.find('.statusbar-item[aria-label^="Errors: 1, Warnings: 1"]').waitFor();
  await code.lens("Stale").waitFor();
  await code.line("1 commit behind").waitFor();

  await code.fix("- HEAD:", "Refresh snapshot");
  await code.problem("head-moved").waitFor({ state: "hidden" });
  await code.status("stale").waitFor();
  await code.fix("cat app.txt", "Mark evidence stale");
  await code.status("unknown").waitFor();
  await code.page.keyboard.press("Control+s");
  await eventually(() => assert.match(repo.read("HANDOFF.md"), /`cat app.txt`: passed\n( {2}- .*\n)* {2}- Stale: /));
  assert.ok(repo.read("HANDOFF.md").includes(`- HEAD: \`${repo.git("rev-parse", "HEAD")}\``));
});

story("the commands work, and so does VS Code's own Markdown", async (code, repo) => {
  repo.init();
  await code.start({ settings: { "markdown.validate.enabled": true } });
  await code.command("Handoff: New Note");
  await code.find(".quick-input-title", "New Handoff Note").waitFor();
  await code.page.keyboard.press("Enter");
  await code.find(".tab.active", "HANDOFF.md").waitFor();
  await code.status("current").waitFor();

  repo.handoff("run", "--", "cat", "app.txt");
  repo.write("HANDOFF.md", `${repo.read("HANDOFF.md")}\nSee [this](#nowhere).\n`);
  await code.command("View: Focus Problems");
  await code.problem("No header found").waitFor();

  repo.commit("app.txt", "two\n");
  repo.commit("new.txt", "new\n");
  await code.problem("head-moved").waitFor();
  await code.command("Handoff: Show Changes Since Snapshot");
  await code.choose("app.txt");
  await code.find(".tab.active", "app.txt (snapshot ↔ now)").waitFor();
  await code.find(".monaco-diff-editor .editor.original .view-line", "one").waitFor();
  await code.find(".monaco-diff-editor .editor.modified .view-line", "two").waitFor();

  await code.command("Handoff: Refresh Snapshot");
  await code.problem("head-moved").waitFor({ state: "hidden" });
  await code.command("Handoff: Mark Stale Evidence");
  await code.status("unknown").waitFor();
  await code.command("Handoff: Mark Stale Evidence");
  await code.message("no stale evidence").waitFor();
});

story("Run again types the line and waits for Enter", async (code, repo) => {
  repo.init().addNote(["sh", "-c", "echo ran $0 >> .git/runs\ncat app.txt"]);
  repo.write(".git/runs", "");
  await code.start();
  await code.open("HANDOFF.md");
  await code.clickLens("Run again", code.find(".xterm"));
  await code.find(".xterm-rows", /handoff-ls\s*run.*app\.txt'/).waitFor();
  // This word joins the command only if nothing has been submitted.
  await code.page.keyboard.type(" once\n");
  await eventually(() => assert.match(repo.read("HANDOFF.md"), /once`: passed/));
  assert.equal(repo.read(".git/runs"), "ran once\n");

  await code.page.keyboard.type("handoff-ls --version > .git/version\n");
  await eventually(() => assert.match(repo.read(".git/version"), /^handoff-ls /));
});

story("an untrusted workspace chooses no server and runs no git", async (code, repo) => {
  repo.init("--object-format=sha256"); // which only the git program can read
  const server = tracedServer(repo);
  configure(repo, { "handoff.serverPath": server.file, "handoff.gitProgram": true });
  repo.addNote();
  await code.start({ trusted: false });
  await code.find(".statusbar-item", "Restricted Mode").waitFor();
  await code.open("HANDOFF.md");
  await code.command("View: Focus Problems");
  await code.problem("cannot-verify").waitFor();
  await code.status("unknown").waitFor();
  await code.clickLens("Run again", code.message("off in Restricted Mode"));
  assert.deepEqual(server.starts(), []);

  await code.command("Workspaces: Manage Workspace Trust");
  await code.find(".workspace-trust-editor .monaco-button", /^Trust/).click();
  await code.status("current").waitFor();
  await eventually(() => assert.notDeepEqual(server.starts(), []));
});

story("a server that fails is explained, and no verdict outlives it", async (code, repo) => {
  repo.init();
  configure(repo, { "handoff.serverPath": "missing/handoff-ls" });
  repo.addNote();
  await code.start();
  await code.message(/was not found.*handoff\.serverPath/).waitFor();
  await code.status("not running").waitFor();
  assert.equal(await code.page.locator(".notification-toast", { hasText: /handoff/i }).count(), 1);

  const early = repo.write(".git/early", '#!/bin/sh\n[ "$1" = --version ] && echo handoff-ls 0\n', 0o755);
  configure(repo, { "handoff.serverPath": early });
  await code.message("ended at once").waitFor();

  const server = tracedServer(repo);
  configure(repo, { "handoff.serverPath": server.file });
  await code.status("current").waitFor();
  await code.command("Handoff: Restart Server");
  for (const [start, content, verdict] of [
    [2, "two\n", "stale"],
    [3, "one\n", "current"],
    [4, "two\n", "stale"],
  ] as const) {
    await eventually(() => assert.equal(server.starts().length, start));
    repo.write("app.txt", content);
    await code.status(verdict).waitFor(); // so this run has started up
    const pid = server.starts().at(-1);
    assert.ok(pid);
    process.kill(pid, "SIGKILL");
  }
  await code.message("keeps ending").waitFor();
  await code.status("not running").click();
  await code.status("stale").waitFor();
});

story("a note that appears later starts the server, and closed notes can be silenced", async (code, repo) => {
  repo.init();
  await code.start();
  // Nothing tells when VS Code has begun to watch, so write notes until one is seen.
  const note = `# Handover\n\nObjective: Count.\n\nHEAD: ${repo.git("rev-parse", "HEAD")}\n\nNext: Count on.\n`;
  repo.commit("app.txt", "two\n");
  let attempt = 0;
  await eventually(async () => {
    repo.write(`docs/Handover-task-${++attempt}.md`, note);
    await code.status("stale").waitFor(briefly);
  });
  await code.command("View: Focus Problems");
  await code.problem("head-moved").waitFor();
  configure(repo, { "handoff.closedNotes": false });
  await code.problem("head-moved").waitFor({ state: "hidden" });
  await code.status("stale").waitFor();
});
