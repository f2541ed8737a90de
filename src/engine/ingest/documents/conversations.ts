import type { Workspace } from "../../workspace/workspace.js";

/** Opens the copy of a conversation. The hash tells apart two that have the same quotes, or none. */
const HEADER = /^<!-- quotes from conversation (\w+) -->/;

/** Where this machine keeps the whole conversation that a copy quotes from. Git ignores the folder. */
export function wholePath(ws: Workspace, copy: string): string | undefined {
  const hash = HEADER.exec(copy)?.[1];
  return hash && ws.store.path(`transcripts/${hash}.md`);
}

export function isQuotes(copy: string): boolean {
  return HEADER.test(copy);
}

export function quotesHeader(hash: string): string {
  return `<!-- quotes from conversation ${hash} -->`;
}

/** Deletes or empties a copy, and the conversation behind it if there is one. */
export function removeCopy(ws: Workspace, path: string, emptied = false): void {
  const { disk } = ws.store;
  const whole = wholePath(ws, disk.read(path) ?? "");
  if (whole) disk.remove(whole);
  if (emptied) disk.write(path, "");
  else disk.remove(path);
}
