// Drives VS Code, as code-server in Chromium, with the packaged extension installed.

import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import * as os from "node:os";
import * as path from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { type Browser, chromium, type Locator, type Page } from "playwright-core";
import { Repository, required } from "./repository";

const patienceMs = 90_000;
/** For one attempt at something that is retried. */
export const briefly = { timeout: 5000 };

const quietSettings = {
  "workbench.startupEditor": "none",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "chat.disableAIFeatures": true,
  "telemetry.telemetryLevel": "off",
  "git.enabled": false,
  "files.autoSave": "off",
  "files.hotExit": "off",
  "security.workspace.trust.startupPrompt": "never",
  "terminal.integrated.gpuAcceleration": "off", // so that its text is in the page
};

/** Retries a step until it stops throwing. */
export async function eventually<T>(step: () => T | Promise<T>): Promise<T> {
  const deadline = Date.now() + patienceMs;
  for (;;) {
    try {
      return await step();
    } catch (error) {
      if (Date.now() > deadline) {
        throw error;
      }
      await pause(100);
    }
  }
}

export class Workbench {
  private readonly home = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "handoff-vscode-")));
  readonly repo = new Repository(path.join(this.home, "shop"));
  page!: Page;
  private server: ChildProcess | undefined;
  private browser: Browser | undefined;

  /** Opens the repository. handoff-ls is on nobody's PATH. */
  async start({ trusted = true, settings = {}, width = 1280, height = 1400, scale = 1 } = {}): Promise<void> {
    const at = (name: string) => path.join(this.home, name);
    fs.mkdirSync(at("data/User"), { recursive: true });
    fs.writeFileSync(at("data/User/settings.json"), JSON.stringify({ ...quietSettings, ...settings }));

    const prefix = required("HANDOFF_TEST_CODE_SERVER");
    const node = path.join(prefix, "bin/node");
    const entry = path.join(prefix, "share/code-server/out/node/entry.js");
    const args = [entry, "--user-data-dir", at("data"), "--extensions-dir", at("extensions")];
    const env = { HOME: this.home, PATH: "/usr/bin:/bin", SHELL: "/bin/bash", EXTENSIONS_GALLERY: "{}" };
    execFileSync(node, [...args, "--install-extension", required("HANDOFF_TEST_VSIX")], { env, stdio: "pipe" });

    args.push("--bind-addr", "127.0.0.1:0", "--auth", "none", "--disable-telemetry", "--disable-update-check");
    args.push("--disable-proxy", "--disable-getting-started-override");
    if (trusted) {
      args.push("--disable-workspace-trust");
    }
    const log = fs.openSync(at("log"), "w");
    this.server = spawn(node, args, { env, detached: true, stdio: ["ignore", log, log] });
    fs.closeSync(log);
    const origin = await eventually(() => {
      const said = fs.readFileSync(at("log"), "utf8");
      return said.match(/http:\/\/127\.0\.0\.1:\d+/)?.[0] ?? Promise.reject(new Error(`code-server said: ${said}`));
    });

    this.browser = await chromium.launch({
      executablePath: required("HANDOFF_TEST_CHROMIUM"),
      args: ["--disable-gpu", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
    });
    this.page = await this.browser.newPage({ viewport: { width, height }, deviceScaleFactor: scale });
    this.page.setDefaultTimeout(patienceMs);
    await this.page.goto(`${origin}/?folder=${encodeURIComponent(this.repo.dir)}`);
    await this.find(".explorer-folders-view .monaco-list-row").waitFor();
  }

  async stop(): Promise<void> {
    await this.browser?.close();
    if (this.server?.pid !== undefined && this.server.exitCode === null) {
      const ended = once(this.server, "exit");
      process.kill(-this.server.pid, "SIGKILL"); // its own process group
      await ended;
    }
    await eventually(() => fs.rmSync(this.home, { recursive: true, force: true })); // a shell may yet write its history
  }

  find(selector: string, hasText?: string | RegExp): Locator {
    return this.page.locator(selector, { hasText }).filter({ visible: true }).first();
  }

  status(text: string): Locator {
    return this.find(".statusbar-item", `Handoff: ${text}`);
  }

  message(text: string | RegExp): Locator {
    return this.find(".notification-toast", text);
  }

  problem(text: string): Locator {
    return this.find(".markers-panel .monaco-list-row", text);
  }

  lens(text: string): Locator {
    return this.find(".codelens-decoration > *", new RegExp(`^${text.replaceAll(" ", "\\s")}`));
  }

  line(text: string): Locator {
    return this.find(".editor-instance .view-line", text);
  }

  /** Runs a command from the palette, which may not list it at first. */
  async command(title: string): Promise<void> {
    await eventually(async () => {
      await this.page.keyboard.press("Escape"); // an open palette keeps its old list
      await this.page.keyboard.press("F1");
      await this.find(".quick-input-box input").fill(`>${title}`, briefly);
      await this.choose(title, briefly);
    });
  }

  async choose(label: string, options = {}): Promise<void> {
    await this.find(".quick-input-list .monaco-list-row", label).click(options);
  }

  async open(name: string): Promise<void> {
    await this.find(".explorer-folders-view .monaco-list-row", name).dblclick();
    await this.find(".tab.active", name).waitFor();
  }

  /** Clicks a lens until the effect shows. A click is lost if the lenses are being replaced. */
  async clickLens(title: string, effect: Locator): Promise<void> {
    await eventually(async () => {
      await this.lens(title).click(briefly);
      await effect.waitFor({ timeout: 15_000 });
    });
  }

  /** Applies a quick fix. The menu can open before the actions have arrived. */
  async fix(line: string, title: string): Promise<void> {
    await eventually(async () => {
      await this.page.keyboard.press("Escape");
      await this.line(line).click({ position: { x: 2, y: 5 }, ...briefly });
      await this.page.keyboard.press("Control+.");
      await this.find(".action-widget .monaco-list-row.focused", title).waitFor(briefly);
    });
    await this.page.keyboard.press("Enter");
  }
}
