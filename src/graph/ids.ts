import { hash } from "node:crypto";
import { stripVTControlCharacters } from "node:util";
import { foldProse } from "../text/letter-case.js";

/** The first 64 bits of the SHA-256 of `content`, in hex. */
export function contentHash(content: string | Uint8Array): string {
  return hash("sha256", content).slice(0, 16);
}

/** Text as it is stored: one line, single spaces, composed Unicode, no colour codes or control characters. */
export function oneLine(text: string): string {
  return (text.includes("\x1b") ? stripVTControlCharacters(text) : text)
    .normalize("NFC")
    .replace(/[\s\p{Cc}]{2,}|[^\S ]|\p{Cc}/gu, " ")
    .trim();
}

/** Only case, spacing and Unicode form are folded: `C`, `C++`, `user_id` and `user-id` all differ. */
function fold(text: string): string {
  return oneLine(text).toLowerCase();
}

function idOf(...parts: string[]): string {
  return contentHash(parts.join("\0"));
}

/**
 * The two ids that a text may be stored under. The first keeps the case of its code, and a new record takes it.
 * Graphs also hold records whose id folds all case. So a text with capitals in its code may be under that id, and a
 * text with none may find its own id held by one with them, and needs a spare.
 */
export type Ids = readonly [usual: string, other: string];

function idsOf(scope: string[], text: string): Ids {
  const line = oneLine(text);
  const [cased, lower] = [foldProse(line), line.toLowerCase()];
  return [idOf(...scope, cased), cased === lower ? idOf(...scope, lower, "lower") : idOf(...scope, lower)];
}

export function itemIds(text: string): Ids {
  return idsOf(["item"], text);
}

export function itemId(text: string): string {
  return idOf("item", foldProse(oneLine(text)));
}

export function entityIds(name: string): Ids {
  return idsOf(["entity"], name);
}

export function entityId(name: string): string {
  return idOf("entity", foldProse(oneLine(name)));
}

export function edgeId(from: string, relation: string, to: string): string {
  return idOf("edge", from, relation, to);
}

export function topicId(category: string, parent: string | undefined, title: string): string {
  return idOf("topic", category, parent ?? "", fold(title));
}

/** Leaves out the sha, tree and committer, so that a rebase or cherry-pick is the same source. */
export function commitId(email: string, authorSeconds: number, message: string): string {
  // `cherry-pick -x` appends this line.
  const original = message.replace(/^\(cherry picked from commit [0-9a-f]+\)$/gm, "");
  return idOf(
    "commit",
    email.toLowerCase(),
    String(authorSeconds),
    original.replace(/\s{2,}|[^\S ]/g, " ").trim(),
  );
}

/** A document with a home in the repository. */
export function documentId(path: string): string {
  return idOf("document", path.normalize("NFC"));
}

/** A source's id if it is a document with no home in the repository, whose name others may have too. */
export function copyOf({ id, kind, ref }: { id: string; kind: string; ref: string }): string | undefined {
  return kind === "document" && id !== documentId(ref) ? id : undefined;
}

export function folderId(path: string): string {
  return idOf("folder", path.normalize("NFC"));
}

/** A document with no home in the repository: pasted text, or a file from outside. */
export function pastedIds(text: string): Ids {
  return idsOf(["pasted"], text);
}

/** A source whose text stays with its adapter, which knows it as `key`. */
export function adapterSourceId(kind: string, key: string): string {
  return idOf("source", kind, key);
}

export function noteIds(who: string, agent: string, text: string): Ids {
  return idsOf(["note", fold(who), fold(agent)], text);
}
