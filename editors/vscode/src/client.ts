import * as vscode from "vscode";
import { CloseAction, ErrorAction, LanguageClient } from "vscode-languageclient/node";
import { documents } from "./discovery";
import type { EditResult } from "./protocol";
import * as tell from "./tell";

export interface ClientOptions {
  command: string;
  /** Never the workspace: Windows looks for a program in the current folder first. */
  cwd: string;
  log: vscode.LogOutputChannel;
  onCrash: () => void;
}

/** One run of the server. It neither restarts itself nor announces its failures: Server does both. */
export class Client extends LanguageClient {
  constructor({ command, cwd, log, onCrash }: ClientOptions) {
    super(
      "handoff",
      "Handoff",
      { command, args: ["lsp"], options: { cwd } },
      {
        documentSelector: documents,
        diagnosticCollectionName: "handoff-ls",
        outputChannel: log,
        initializationOptions: settings,
        initializationFailedHandler: () => false,
        errorHandler: {
          error: () => ({ action: ErrorAction.Continue, handled: true }),
          closed: () => {
            onCrash();
            return { action: CloseAction.DoNotRestart, handled: true, message: "The server has ended." };
          },
        },
        middleware: {
          // Only the lens "Refresh snapshot" comes this way.
          executeCommand: async (name, args, next) => {
            try {
              const result = await next(name, args);
              if ((result as Partial<EditResult> | undefined)?.applied === false) {
                tell.info(result.message);
              }
              return result;
            } catch (error) {
              return tell.error(error);
            }
          },
        },
      },
    );
    this.registerFeature({
      fillClientCapabilities: (capabilities) => {
        capabilities.experimental = { handoff: true };
      },
      initialize: () => {},
      getState: () => ({ kind: "static" }),
      clear: () => {},
    });
  }

  override error(message: string, data?: unknown): void {
    super.error(message, data, false);
  }
}

export function settings(): { closedNotes: boolean; gitProgram: boolean } {
  const configuration = vscode.workspace.getConfiguration("handoff");
  return {
    closedNotes: configuration.get("closedNotes", true),
    // A repository's configuration can make git run any program.
    gitProgram: vscode.workspace.isTrusted && configuration.get("gitProgram", true),
  };
}
