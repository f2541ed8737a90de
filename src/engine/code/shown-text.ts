import { lstatSync } from "node:fs";
import { SENSITIVE_FILE } from "../../extract/secret-patterns.js";
import { redact } from "../../extract/secrets.js";
import { MAX_TEXT_BYTES } from "../../git/objects/texts.js";
import type { Tree } from "../../git/tree.js";
import { linesOf } from "../../guard/change/site.js";
import { Disk, unlessMissing } from "../../store/disk.js";
import type { Workspace } from "../workspace/workspace.js";

/** A file's text, or else why it is not given. */
export type ShownText = { text: string; withheld?: undefined } | { text?: undefined; withheld: string };

/** The one way in which code is read for a client. The text still has its secrets: `shownLines` takes them out. */
export function readShown(ws: Workspace, tree: Tree, path: string): ShownText {
  const disk = new Disk(ws.place.root, "");
  if (!ws.git || !(tree.files.has(path) || tree.ours.has(path)))
    return { withheld: "Git does not track it." };
  if (tree.submodules.has(path)) return { withheld: "It is a submodule." };
  if (tree.symlinks.has(path) || disk.refusal(path))
    return { withheld: "It is a symlink, or lies behind one, and those are never followed." };
  if (SENSITIVE_FILE.test(path)) return { withheld: "Its name suggests that it holds secrets." };
  const stats = unlessMissing(() => lstatSync(disk.resolve(path)));
  if (!stats?.isFile()) return { withheld: "It is not in the work tree." };
  if (stats.size > MAX_TEXT_BYTES) return { withheld: `It is over the limit of ${MAX_TEXT_BYTES >> 20} MB.` };
  const text = disk.read(path) ?? "";
  return text.includes("\0") ? { withheld: "It is binary." } : { text };
}

/** A text's lines under their own numbers, and how many secrets were taken out of them. */
export async function shownLines(text: string): Promise<{ lines: string[]; redacted: number }> {
  const [clean] = await redact([text], { keepLines: true });
  const lines = linesOf(clean?.text ?? "");
  return { lines: lines.at(-1) ? lines : lines.slice(0, -1), redacted: clean?.found.length ?? 0 };
}
