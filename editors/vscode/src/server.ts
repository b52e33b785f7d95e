import * as path from "node:path";
import * as vscode from "vscode";
import { DidChangeConfigurationNotification, ExecuteCommandRequest } from "vscode-languageclient/node";
import { Client, settings } from "./client";
import { findProgram, type Program } from "./program";
import { type NoteStatus, type Results, statusMethod } from "./protocol";
import * as tell from "./tell";

/** The server is given up on if it ends this often within crashWindowMs. */
const crashLimit = 3;
const crashWindowMs = 180_000;
const listingTimeoutMs = 15_000;

/** Keeps the server running, and holds what it last said of the notes. */
export class Server {
  /** Undefined until the running server has spoken: no verdict outlives it. */
  notes: NoteStatus[] | undefined;
  /** Why the server is not running. */
  failure: string | undefined;
  program: Program | undefined;

  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;

  private readonly log = vscode.window.createOutputChannel("Handoff", { log: true });
  private client: Client | undefined;
  /** The latest start or stop, each of which waits for the one before. It never rejects. */
  private transition: Promise<void> | undefined;
  private crashes: number[] = [];

  constructor(private readonly context: vscode.ExtensionContext) {
    context.subscriptions.push(
      this.log,
      this.changed,
      vscode.workspace.onDidGrantWorkspaceTrust(() => this.transition && this.restart()),
      vscode.workspace.onDidChangeConfiguration((event) => this.transition && this.reconfigure(event)),
    );
  }

  /** Starts the server unless that has been tried. */
  start(): Promise<void> {
    return this.transition ?? this.restart();
  }

  restart(): Promise<void> {
    this.crashes = [];
    return this.relaunch();
  }

  stop(): Promise<void> {
    return this.enqueue(() => this.halt());
  }

  async execute<C extends keyof Results>(command: C, ...args: string[]): Promise<Results[C]> {
    const client = await this.running();
    return client.sendRequest(ExecuteCommandRequest.type, { command, arguments: args });
  }

  /** Returns the notes, once the server has listed them. */
  async listNotes(): Promise<NoteStatus[]> {
    await this.running();
    if (this.notes === undefined && vscode.workspace.workspaceFolders?.length) {
      let listener: vscode.Disposable | undefined;
      await new Promise((heard) => {
        listener = this.onDidChange(heard);
        setTimeout(heard, listingTimeoutMs); // a checkout that cannot be read is never listed
      });
      listener?.dispose();
    }
    return this.notes ?? [];
  }

  statusOf(uri: vscode.Uri | undefined): NoteStatus | undefined {
    return this.notes?.find((note) => vscode.Uri.parse(note.uri).toString() === uri?.toString());
  }

  private async running(): Promise<Client> {
    await (this.failure === undefined ? this.start() : this.restart());
    if (this.client === undefined) {
      throw new vscode.CancellationError(); // the user has been told why
    }
    return this.client;
  }

  private async reconfigure(event: vscode.ConfigurationChangeEvent): Promise<void> {
    if (event.affectsConfiguration("handoff.serverPath") || event.affectsConfiguration("handoff.gitProgram")) {
      await this.restart();
    } else if (event.affectsConfiguration("handoff")) {
      await this.transition;
      await this.client?.sendNotification(DidChangeConfigurationNotification.type, { settings: settings() });
    }
  }

  private relaunch(): Promise<void> {
    return this.enqueue(async () => {
      await this.halt();
      await this.launch();
    });
  }

  private enqueue(step: () => Promise<void>): Promise<void> {
    this.transition = Promise.resolve(this.transition)
      .then(step)
      .catch((error) => this.fail(`Handoff cannot start: ${tell.messageOf(error)}`));
    return this.transition;
  }

  private async launch(): Promise<void> {
    const cwd = this.context.extensionPath;
    const program = await findProgram(cwd);
    const client: Client = new Client({ ...program, cwd, log: this.log, onCrash: () => this.crashed(client) });
    client.onNotification(statusMethod, ({ notes }: { notes: NoteStatus[] }) => this.update(notes));
    try {
      await client.start();
    } catch (error) {
      throw new Error(`${program.command} ended at once. See the log, and check the setting handoff.serverPath.`, {
        cause: error,
      });
    }
    this.client = client;
    this.program = program;
    this.offerInTerminals(program);
  }

  private async halt(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    await client?.dispose().catch((error) => this.log.warn(tell.messageOf(error)));
    this.update(undefined);
  }

  private crashed(client: Client): void {
    if (client !== this.client) {
      return;
    }
    this.client = undefined;
    const now = Date.now();
    this.crashes = [...this.crashes.filter((time) => now - time < crashWindowMs), now];
    if (this.crashes.length < crashLimit) {
      void this.relaunch();
    } else {
      this.fail("Handoff has stopped checking notes: its server keeps ending. See the log, then restart it.");
    }
  }

  private fail(message: string): void {
    this.log.error(message);
    this.update(undefined, message);
    void tell.ask(message, {
      "Open Settings": () => vscode.commands.executeCommand("workbench.action.openSettings", "handoff.serverPath"),
      "Show Log": () => this.log.show(),
      Restart: () => this.restart(),
    });
  }

  private update(notes: NoteStatus[] | undefined, failure?: string): void {
    this.notes = notes;
    this.failure = failure;
    this.changed.fire();
  }

  /** Evidence is recorded with `handoff-ls run`, so terminals get the bundled program, last on their PATH. */
  private offerInTerminals(program: Program): void {
    const variables = this.context.environmentVariableCollection;
    if (program.bundled) {
      variables.description = "Adds the handoff-ls command";
      variables.append("PATH", path.delimiter + path.dirname(program.command), {
        applyAtProcessCreation: true,
        applyAtShellIntegration: true, // a login profile may have reset PATH
      });
    } else {
      variables.clear();
    }
  }
}
