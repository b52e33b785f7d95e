// Decides when the server is worth starting. Which files are notes is for the server to say.

import * as vscode from "vscode";

const words = [
  "handoff",
  "hand[-_]off",
  "handover",
  "交接",
  "引き継ぎ",
  "引継",
  "인수인계",
  "übergabe",
  "Übergabe",
].map(anyCase);
const stems = [
  ".continue-here",
  "checkpoint",
  "whats[-_]next",
  "next[-_]session",
  "resume[-_]here",
  "session[-_]state",
  "current",
  "current[-_]session",
  "current[-_]task",
  "latest",
].map(anyCase);

/** Matches files with a note's name, and what lies in a folder with one. */
const likelyNotes = `{${[
  ...words.flatMap((word) => [`**/*${word}*`, `**/*${word}*/**`]),
  ...stems.map((stem) => `**/${stem}.md`),
  "**/.agent/tasks/**",
].join(",")}}`;

/** What the server is shown: all Markdown, and records that have a note's name. */
export const documents = [
  { scheme: "file", language: "markdown" },
  { scheme: "file", pattern: "**/*.{md,markdown}" }, // some have a language of their own, such as agent instructions
  ...["yaml", "json"].map((language) => ({ scheme: "file", language, pattern: likelyNotes })),
];

/** Calls start if Markdown is open or a file has a note's name, now or later. */
export function whenNoteIsLikely(start: () => unknown): vscode.Disposable {
  const search = new vscode.CancellationTokenSource();
  const watcher = vscode.workspace.createFileSystemWatcher(likelyNotes, false, true, true);
  const all = vscode.Disposable.from(
    { dispose: () => search.cancel() },
    watcher,
    watcher.onDidCreate(found),
    vscode.workspace.onDidOpenTextDocument(opened),
    vscode.workspace.onDidChangeWorkspaceFolders(look),
  );

  function found(): void {
    all.dispose();
    start();
  }

  function opened(document: vscode.TextDocument): void {
    if (vscode.languages.match(documents, document) > 0) {
      found();
    }
  }

  async function look(): Promise<void> {
    const files = await vscode.workspace.findFiles(likelyNotes, "**/{.git,node_modules}/**", 1, search.token);
    if (files.length > 0) {
      found();
    }
  }

  vscode.workspace.textDocuments.forEach(opened);
  look().catch(() => search.token.isCancellationRequested || found());
  return all;
}

function anyCase(glob: string): string {
  return glob.replace(/[a-z]/g, (letter) => `[${letter}${letter.toUpperCase()}]`);
}
