// Messages quote notes and file names, and VS Code makes links of [text](target),
// command: links included. These functions keep them text.

import * as vscode from "vscode";

export function info(message: string): void {
  void vscode.window.showInformationMessage(plain(message));
}

export function error(cause: unknown): void {
  void ask(`Handoff: ${messageOf(cause)}`, {});
}

/** Shows an error with buttons, and does what the chosen one stands for. */
export async function ask(message: string, buttons: Record<string, () => unknown>): Promise<void> {
  const choice = await vscode.window.showErrorMessage(plain(message), ...Object.keys(buttons));
  if (choice !== undefined) {
    await buttons[choice]?.();
  }
}

export function messageOf(cause: unknown): string {
  return cause instanceof Error ? cause.message : String(cause);
}

function plain(message: string): string {
  return message.replaceAll("](", "] (");
}
