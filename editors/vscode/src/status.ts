import * as vscode from "vscode";
import type { NoteStatus, Verdict } from "./protocol";
import type { Server } from "./server";

const worstFirst: Verdict[] = ["stale", "unknown", "current"];
export const icons: Record<Verdict, string> = { stale: "$(warning)", unknown: "$(question)", current: "$(check)" };

/** Shows the verdict of the note in the editor, or else the worst among the active notes. */
export function showStatus(server: Server): vscode.Disposable {
  const item = vscode.window.createStatusBarItem("verdict", vscode.StatusBarAlignment.Left);
  item.name = "Handoff";

  function update(): void {
    if (server.failure !== undefined) {
      item.text = "$(error) Handoff: not running";
      item.tooltip = server.failure;
      item.command = "handoff.restartServer";
      item.backgroundColor = new vscode.ThemeColor("statusBarItem.errorBackground");
      item.show();
      return;
    }
    const shown = server.statusOf(vscode.window.activeTextEditor?.document.uri);
    const notes = shown ? [shown] : (server.notes ?? []).filter((note) => note.active);
    const verdict = worstFirst.find((v) => notes.some((note) => note.verdict === v));
    if (verdict === undefined) {
      item.hide();
      return;
    }
    const count = notes.filter((note) => note.verdict === verdict).length;
    const share = count < notes.length ? `${count} of ${notes.length} ` : "";
    item.text = `${icons[verdict]} Handoff: ${share}${verdict}`;
    item.tooltip = notes.map(describe).join("\n");
    item.command = "handoff.openNote";
    item.backgroundColor = verdict === "stale" ? new vscode.ThemeColor("statusBarItem.warningBackground") : undefined;
    item.show();
  }

  return vscode.Disposable.from(item, server.onDidChange(update), vscode.window.onDidChangeActiveTextEditor(update));
}

export function nameOf(note: NoteStatus): string {
  return vscode.workspace.asRelativePath(vscode.Uri.parse(note.uri));
}

function describe(note: NoteStatus): string {
  return `${nameOf(note)} is ${note.verdict}${note.reason && `: ${note.reason}`}`;
}
