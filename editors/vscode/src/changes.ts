import * as vscode from "vscode";
import { chooseNote, chosen } from "./commands";
import type { ChangedFile } from "./protocol";
import type { Server } from "./server";
import * as tell from "./tell";

/** Shows in the diff view how a file differs from what a note recorded. */
export class Changes implements vscode.TextDocumentContentProvider {
  static readonly scheme = "handoff-recorded";

  constructor(private readonly server: Server) {}

  async show(): Promise<void> {
    const note = (await chooseNote(this.server)).toString();
    const { files } = await this.server.execute("handoff.changes", note);
    if (files.length === 0) {
      tell.info("No changed file is known since the snapshot.");
      return;
    }
    const file = chosen(files.length === 1 ? files[0] : await pick(files));
    const { exact } = await this.server.execute("handoff.recorded", note, file.path);

    const present = vscode.Uri.parse(file.uri);
    const virtual = (query: string) => present.with({ scheme: Changes.scheme, query });
    // The time keeps VS Code from reusing the text of an earlier snapshot.
    const recorded = virtual(JSON.stringify([note, file.path, Date.now()]));
    const left = exact ? "snapshot" : "recorded HEAD, without its uncommitted edits";
    const title = `${file.path} (${left} ↔ ${file.exists ? "now" : "deleted"})`;
    await vscode.commands.executeCommand("vscode.diff", recorded, file.exists ? present : virtual(""), title);
  }

  async provideTextDocumentContent(uri: vscode.Uri): Promise<string> {
    if (uri.query === "") {
      return "";
    }
    const [note, path] = JSON.parse(uri.query) as [string, string];
    return (await this.server.execute("handoff.recorded", note, path)).text;
  }
}

async function pick(files: ChangedFile[]): Promise<ChangedFile | undefined> {
  const items = files.map((file) => ({ label: file.path, description: file.exists ? "" : "deleted", file }));
  return (await vscode.window.showQuickPick(items, { placeHolder: "Files changed since the snapshot" }))?.file;
}
