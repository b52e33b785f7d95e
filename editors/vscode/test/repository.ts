import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import * as path from "node:path";

/** Returns a variable that .ci/editors.sh sets. A test fails without it; none skips. */
export function required(name: string): string {
  const value = process.env[name];
  if (!value) {
    throw new Error(`${name} is not set; see docs/editors.md`);
  }
  return value;
}

/** A real repository, changed behind the editor's back. */
export class Repository {
  constructor(readonly dir: string) {
    fs.mkdirSync(dir, { recursive: true });
  }

  /** Makes one commit, with app.txt. */
  init(...options: string[]): this {
    this.git("init", "--quiet", ...options);
    this.commit("app.txt", "one\n");
    return this;
  }

  /** Adds a note that is current and has one pass. */
  addNote(check = ["cat", "app.txt"]): this {
    this.handoff("new", "--short", "--objective", "Count to two.", "--next", "Count on.");
    this.write("HANDOFF.md", this.read("HANDOFF.md").replace(/<!--.*-->/g, "Counted to one."));
    this.handoff("run", "--", ...check);
    return this;
  }

  commit(name: string, text: string): void {
    this.write(name, text);
    this.git("add", name);
    this.git("-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "-qm", `Change ${name}`);
  }

  write(name: string, text: string, mode?: number): string {
    const file = path.join(this.dir, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, text, { mode });
    return file;
  }

  /** Returns "" for a file that is absent. */
  read(name: string): string {
    const file = path.join(this.dir, name);
    return fs.existsSync(file) ? fs.readFileSync(file, "utf8") : "";
  }

  git(...args: string[]): string {
    return this.run("git", args);
  }

  handoff(...args: string[]): string {
    return this.run(required("HANDOFF_TEST_SERVER"), args);
  }

  private run(program: string, args: string[]): string {
    const env = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: "1" };
    return execFileSync(program, args, { cwd: this.dir, env, encoding: "utf8", stdio: "pipe" }).trim();
  }
}
