// Builds a .vsix with the server inside.

import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import * as os from "node:os";
import * as path from "node:path";
import { parseArgs } from "node:util";
import { createVSIX } from "@vscode/vsce";
import { build } from "esbuild";
import manifest from "../package.json";
import lock from "../package-lock.json";

const usage = `usage: npm run package -- [options]
  --target OS-ARCH  linux, darwin or win32, and x64 or arm64 (default: this machine)
  --server FILE     a handoff-ls program for the target (default: build one with Go)
  --version X.Y.Z   the version of the extension (default: ${manifest.version})
  --notices FILE    licence notices of the server, to include
  --out FILE        (default: handoff-ls-OS-ARCH-X.Y.Z.vsix)`;

const source = path.resolve(__dirname, "..");
const goNames: Record<string, string> = { win32: "windows", x64: "amd64" };

main().catch((error: Error) => {
  console.error(`package: ${error.message}`);
  process.exitCode = 1;
});

async function main(): Promise<void> {
  const text = { type: "string" } as const;
  const { values: options } = parseArgs({
    options: { target: text, server: text, version: text, notices: text, out: text, help: { type: "boolean" } },
  });
  if (options.help) {
    console.log(usage);
    return;
  }
  const target = options.target ?? `${process.platform}-${process.arch}`;
  if (!/^(linux|darwin|win32)-(x64|arm64)$/.test(target)) {
    throw new Error(`unknown target ${target}\n${usage}`);
  }
  const version = options.version?.replace(/^v/, "") ?? manifest.version;
  if (!/^\d+\.\d+\.\d+(-[\w.-]+)?$/.test(version)) {
    throw new Error(`the version ${version} is not of the form X.Y.Z`);
  }
  const out = given(options.out ?? `handoff-ls-${target}-${version}.vsix`);

  // The package is exactly what this folder holds.
  const stage = fs.mkdtempSync(path.join(os.tmpdir(), "handoff-vsix-"));
  try {
    const server = path.join(stage, "bin", target.startsWith("win32") ? "handoff-ls.exe" : "handoff-ls");
    fs.mkdirSync(path.dirname(server));
    if (options.server === undefined) {
      buildServer(server, target, options.version);
    } else {
      fs.copyFileSync(given(options.server), server);
    }
    fs.chmodSync(server, 0o755);

    await bundle(path.join(stage, manifest.main));
    const notices = npmNotices();
    if (options.notices !== undefined) {
      notices.unshift(fs.readFileSync(given(options.notices), "utf8"));
    }
    fs.writeFileSync(path.join(stage, "NOTICES.txt"), notices.join(`\n${"-".repeat(78)}\n\n`));
    fs.copyFileSync(path.join(source, "README.md"), path.join(stage, "README.md"));
    const shipped = { ...manifest, version, scripts: undefined, dependencies: undefined, devDependencies: undefined };
    fs.writeFileSync(path.join(stage, "package.json"), JSON.stringify(shipped, null, 2));
    fs.writeFileSync(path.join(stage, ".vscodeignore"), "");

    fs.mkdirSync(path.dirname(out), { recursive: true });
    await createVSIX({
      cwd: stage,
      packagePath: out,
      target,
      dependencies: false,
      allowMissingRepository: true,
      skipLicense: true,
    });
  } finally {
    fs.rmSync(stage, { recursive: true, force: true });
  }
}

/** Resolves a path against the folder that npm was called in. */
function given(file: string): string {
  return path.resolve(process.env.INIT_CWD ?? ".", file);
}

function buildServer(out: string, target: string, version: string | undefined): void {
  const [GOOS, GOARCH] = target.split("-").map((name) => goNames[name] ?? name);
  const flags = `-s -w -X main.version=${version ?? ""}`;
  execFileSync("go", ["build", "-trimpath", "-ldflags", flags, "-o", out, "./cmd/handoff-ls"], {
    cwd: path.join(source, "..", ".."),
    env: { ...process.env, GOOS, GOARCH, CGO_ENABLED: "0" },
    stdio: "inherit",
  });
}

async function bundle(outfile: string): Promise<void> {
  await build({
    absWorkingDir: source,
    entryPoints: ["src/extension.ts"],
    outfile,
    bundle: true,
    minify: true,
    platform: "node",
    target: "node20",
    external: ["vscode"],
  });
}

/** Returns the licence of each run-time dependency. The bundle's inputs would miss those that a package inlines. */
function npmNotices(): string[] {
  const shipped = Object.entries(lock.packages).filter(([folder, entry]) => folder !== "" && !("dev" in entry));
  return shipped.map(([folder]) => {
    const read = (name: string) => fs.readFileSync(path.join(source, folder, name), "utf8");
    const licence = fs.readdirSync(path.join(source, folder)).find((name) => /^licen[cs]e/i.test(name));
    if (licence === undefined) {
      throw new Error(`${folder} has no licence file`);
    }
    const { name, version } = JSON.parse(read("package.json"));
    return `${name} ${version}\n\n${read(licence).replaceAll("\r\n", "\n").trim()}\n`;
  });
}
