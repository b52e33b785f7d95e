// What the server adds to LSP. See docs/server.md.

export const statusMethod = "handoff/status";

export type Verdict = "current" | "stale" | "unknown";

export interface NoteStatus {
  uri: string;
  verdict: Verdict;
  reason: string;
  active: boolean;
}

export interface EditResult {
  applied: boolean;
  message: string;
}

export interface ChangedFile {
  uri: string;
  path: string;
  exists: boolean;
}

/** The result of each command. */
export interface Results {
  "handoff.refresh": EditResult;
  "handoff.markStale": EditResult;
  "handoff.new": { uri: string };
  "handoff.changes": { files: ChangedFile[] };
  "handoff.recorded": { text: string; exact: boolean };
}
