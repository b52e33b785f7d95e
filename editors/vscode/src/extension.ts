import * as vscode from "vscode";
import { Changes } from "./changes";
import { editNote, newNote, openNote } from "./commands";
import { whenNoteIsLikely } from "./discovery";
import { runAgain } from "./runAgain";
import { Server } from "./server";
import { showStatus } from "./status";
import * as tell from "./tell";

let running: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const server = new Server(context);
  const changes = new Changes(server);
  running = server;

  context.subscriptions.push(
    showStatus(server),
    whenNoteIsLikely(() => server.start()),
    vscode.workspace.registerTextDocumentContentProvider(Changes.scheme, changes),
    command("handoff.newNote", () => newNote(server)),
    command("handoff.openNote", () => openNote(server)),
    command("handoff.refreshSnapshot", () => editNote(server, "handoff.refresh")),
    command("handoff.markStaleEvidence", () => editNote(server, "handoff.markStale")),
    command("handoff.showChanges", () => changes.show()),
    command("handoff.restartServer", () => server.restart()),
    command("handoff.runAgain", (request) => runAgain(server, request)),
  );
}

export function deactivate(): Promise<void> | undefined {
  return running?.stop();
}

/** Registers a command whose failure is shown as its cause alone. */
function command(id: string, run: (argument: unknown) => Promise<void>): vscode.Disposable {
  return vscode.commands.registerCommand(id, async (argument: unknown) => {
    try {
      await run(argument);
    } catch (error) {
      if (!(error instanceof vscode.CancellationError)) {
        tell.error(error);
      }
    }
  });
}
