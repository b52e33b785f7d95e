// Rewrites the server's POSIX command line for the user's shell.

/** Returns a word as the shell wants it, or undefined if it has no safe form there. */
type Quote = (word: string) => string | undefined;

interface Dialect {
  quote: Quote;
  /** What must stand before a quoted program. */
  call?: string;
  /** It reads $'\n'. */
  escapes?: boolean;
}

const dialects = new Map<string, Dialect>([
  ["bash", { quote: unix, escapes: true }],
  ["zsh", { quote: unix, escapes: true }],
  ["ksh", { quote: unix, escapes: true }],
  ["sh", { quote: unix }],
  ["ash", { quote: unix }],
  ["dash", { quote: unix }],
  ["fish", { quote: unix }],
  ["pwsh", { quote: powerShell, call: "& " }],
  ["powershell", { quote: powerShell, call: "& " }],
  ["cmd", { quote: cmd }],
]);

/** One word as the server writes it: $'escapes', or a mix of plain text, 'quotes' and \'. */
const word = /\$'(?:[^'\\]|\\[nt0-7])*'|(?:[\p{L}\p{N}@%+:,./_=-]|'[^']*'|\\')+/gu;
const unprintable = /[\p{C}\p{Zl}\p{Zp}]/u;

/**
 * Returns line, a `handoff-ls run` command, as it must be typed into shell to run program.
 * Returns undefined if we cannot be sure that the shell would read the same arguments.
 */
export function lineFor(shell: string, program: string, line: string): string | undefined {
  const dialect = dialects.get(shellName(shell));
  const words = line.match(word) ?? [];
  if (!dialect || unprintable.test(program + line) || words.join(" ") !== line || !line.startsWith("handoff-ls run ")) {
    return undefined;
  }
  const args = words.slice(1).map((w) => {
    if (w.startsWith("$")) {
      return dialect.escapes ? w : undefined;
    }
    return dialect.quote(w.replace(/'([^']*)'|\\(')/g, "$1$2"));
  });
  const typed = [dialect.quote(program), ...args];
  return typed.includes(undefined) ? undefined : (dialect.call ?? "") + typed.join(" ");
}

export function shellName(shell: string): string {
  return shell.toLowerCase().replace(/^.*[/\\]|\.exe$/g, "");
}

/** Fish reads \ inside single quotes, and is often started from another shell's profile. This suits both. */
function unix(word: string): string {
  if (/^[\w./-][\w@+:,./=-]*$/.test(word)) {
    return word;
  }
  return `'${word.replace(/['\\]/g, (c) => (c === "'" ? `'"'"'` : `'"\\\\"'`))}'`;
}

function powerShell(word: string): string | undefined {
  // Before 7.3 these do not reach a program as written. --% never does.
  if (word === "" || word === "--%" || /"|\s.*\\$/.test(word)) {
    return undefined;
  }
  return /^(--)?[a-z][a-z-]*$/i.test(word) ? word : `'${word.replace(/['\u2018-\u201b]/g, "$&$&")}'`;
}

function cmd(word: string): string | undefined {
  // Quotes do not stop % and ! from expanding.
  if (/["%!]|\\$/.test(word)) {
    return undefined;
  }
  return /^[\w.-]+$/.test(word) ? word : `"${word}"`;
}
