import * as vscode from "vscode";
import type { Server } from "./server";
import { icons, nameOf } from "./status";
import * as tell from "./tell";

export async function newNote(server: Server): Promise<void> {
  const folders = vscode.workspace.workspaceFolders ?? [];
  if (folders.length === 0) {
    throw new Error("open a folder first; a note describes a checkout.");
  }
  const folder = folders.length === 1 ? folders[0] : await vscode.window.showWorkspaceFolderPick();
  const { uri: where } = chosen(folder);
  const task = await vscode.window.showInputBox({
    title: "New Handoff Note",
    prompt: "Name the task to make .handoff/TASK.md, or leave this empty to make HANDOFF.md.",
    placeHolder: "upload-timeout",
  });
  const { uri } = await server.execute("handoff.new", where.toString(), chosen(task).trim());
  await vscode.window.showTextDocument(vscode.Uri.parse(uri), { preview: false });
}

export async function openNote(server: Server): Promise<void> {
  await vscode.window.showTextDocument(await chooseNote(server));
}

/** Has the server edit a note, which is shown and left unsaved, as after a quick fix. */
export async function editNote(server: Server, command: "handoff.refresh" | "handoff.markStale"): Promise<void> {
  const note = await chooseNote(server);
  await vscode.window.showTextDocument(note);
  const { applied, message } = await server.execute(command, note.toString());
  if (applied) {
    vscode.window.setStatusBarMessage(message, 5000);
  } else {
    tell.info(message);
  }
}

/** Returns the note in the editor, else the only active one, else the user's choice. */
export async function chooseNote(server: Server): Promise<vscode.Uri> {
  const active = (await server.listNotes()).filter((note) => note.active);
  const note =
    server.statusOf(vscode.window.activeTextEditor?.document.uri) ?? (active.length === 1 ? active[0] : undefined);
  if (note !== undefined) {
    return vscode.Uri.parse(note.uri);
  }
  if (active.length === 0) {
    throw new Error("there is no active note here. Make one with Handoff: New Note.");
  }
  const items = active.map((n) => ({ label: `${icons[n.verdict]} ${nameOf(n)}`, description: n.verdict, uri: n.uri }));
  return vscode.Uri.parse(chosen(await vscode.window.showQuickPick(items, { placeHolder: "Which note?" })).uri);
}

/** Ends a command quietly if the user has dismissed its question. */
export function chosen<T>(answer: T | undefined): T {
  if (answer === undefined) {
    throw new vscode.CancellationError();
  }
  return answer;
}
