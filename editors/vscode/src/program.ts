// Finds the server program and makes sure that it is one.

import { type ExecFileException, execFile } from "node:child_process";
import * as os from "node:os";
import * as path from "node:path";
import * as vscode from "vscode";

export interface Program {
  /** An absolute path, or a name on PATH. */
  command: string;
  bundled: boolean;
}

const versionTimeoutMs = 30_000;

/** Returns the program to run, or throws an error that says what to do. */
export async function findProgram(extensionPath: string): Promise<Program> {
  // In Restricted Mode VS Code withholds the workspace's value: see restrictedConfigurations.
  const setting = (vscode.workspace.getConfiguration("handoff").get<string>("serverPath") ?? "").trim();
  const bundled = setting === "";
  const command = bundled
    ? path.join(extensionPath, "bin", process.platform === "win32" ? "handoff-ls.exe" : "handoff-ls")
    : resolve(setting);

  const fault = await faultOf(command, extensionPath);
  if (fault === undefined) {
    return { command, bundled };
  }
  throw new Error(
    bundled
      ? `the bundled server ${fault}. Install the extension built for ${process.platform}-${process.arch}, or set handoff.serverPath to a handoff-ls program.`
      : `${command} ${fault}. Correct the setting handoff.serverPath, or clear it to use the bundled server.`,
  );
}

function resolve(setting: string): string {
  if (/^~[/\\]/.test(setting)) {
    return path.join(os.homedir(), setting.slice(2));
  }
  if (path.isAbsolute(setting) || path.basename(setting) === setting) {
    return setting;
  }
  const folder = vscode.workspace.workspaceFolders?.[0];
  if (folder === undefined || !vscode.workspace.isTrusted) {
    throw new Error("handoff.serverPath is relative, which needs a trusted folder. Make it absolute, or clear it.");
  }
  return path.join(folder.uri.fsPath, setting);
}

function faultOf(command: string, cwd: string): Promise<string | undefined> {
  return new Promise<string | undefined>((done) => {
    execFile(command, ["--version"], { cwd, timeout: versionTimeoutMs }, (error, stdout, stderr) => {
      if (error) {
        done(describe(error, stderr));
      } else {
        done(stdout.startsWith("handoff-ls") ? undefined : "is not handoff-ls");
      }
    }).stdin?.end();
  }).catch((error: ExecFileException) => describe(error, "")); // some errors are thrown, not passed
}

function describe(error: ExecFileException, stderr: string): string {
  if (error.code === "ENOENT") {
    return "was not found";
  }
  if (error.code === "EACCES") {
    return "is not executable";
  }
  if (error.killed) {
    return "does not answer";
  }
  const said = stderr.trim().split("\n")[0]?.slice(0, 200);
  return `failed (${said || error.signal || (typeof error.code === "number" ? `exit ${error.code}` : error.code)})`;
}
