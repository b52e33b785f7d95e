import * as vscode from "vscode";
import type { Server } from "./server";
import { lineFor, shellName } from "./shell";
import * as tell from "./tell";

/** How long to wait for a shell that does not announce its prompt. */
const promptTimeoutMs = 3000;

/** Types an entry's command into a terminal. It comes from a note, so Enter is left to the user. */
export async function runAgain(server: Server, request: unknown): Promise<void> {
  const { line, cwd } = (request ?? {}) as Record<string, unknown>;
  if (typeof line !== "string" || typeof cwd !== "string" || server.program === undefined) {
    throw new Error("use the lens Run again, above an entry under Evidence.");
  }
  if (!vscode.workspace.isTrusted) {
    throw new Error("Run again is off in Restricted Mode. Trust this folder to use it.");
  }
  const typed = lineFor(vscode.env.shell, server.program.command, line);
  if (typed === undefined) {
    const shell = shellName(vscode.env.shell) || "this shell";
    void tell.ask(`Handoff cannot quote this command safely for ${shell}, so it has typed nothing.`, {
      "Copy for Bash": () => vscode.env.clipboard.writeText(line),
    });
    return;
  }

  // The run rewrites the note on disk, which would conflict with unsaved edits.
  const document = vscode.window.activeTextEditor?.document;
  if (document?.isDirty && server.statusOf(document.uri)) {
    await document.save();
  }
  // Always a new terminal: an old one may hold half a command, or a program that acts on single keys.
  const terminal = vscode.window.createTerminal({ name: "Handoff", cwd: vscode.Uri.file(cwd), isTransient: true });
  terminal.show();
  await prompt(terminal);
  if (terminal.exitStatus === undefined) {
    terminal.sendText(typed, false);
  }
}

function prompt(terminal: vscode.Terminal): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(done, promptTimeoutMs);
    const listener = vscode.window.onDidChangeTerminalShellIntegration((event) => {
      if (event.terminal === terminal) {
        done();
      }
    });
    function done(): void {
      clearTimeout(timer);
      listener.dispose();
      resolve();
    }
  });
}
