import { groupBy } from "../../../graph/group-by.js";
import { contentHash, oneLine, pastedIds } from "../../../graph/ids.js";
import type { SourceRecord } from "../../../graph/records.js";
import { isConversation } from "../../../sources/document/transcript.js";
import { REVISION } from "../../../text/revision.js";
import type { Draft } from "../../draft/draft.js";
import { isoTime } from "../../draft/note.js";
import { chooseId } from "../../draft/stored-ids.js";
import { redacted } from "../../workspace/redaction.js";
import type { Workspace } from "../../workspace/workspace.js";
import { wholePath } from "./conversations.js";
import type { DocumentFile } from "./file.js";
import { copyPath } from "./indexing.js";
import { isTakenBack, sawPurged } from "./upkeep.js";
import {
  bareName,
  copyRecords,
  namesakesOf,
  originOf,
  removedPath,
  retireCopies,
  setAside,
  textOfCopy,
} from "./versions.js";

/** What becomes of a stored document of the same name. `auto` replaces it if the new text reads as its revision. */
export type SameName = "auto" | "replace" | "keep";

/** A stored document that has the name of a new one. */
export interface Namesake {
  id: string;
  ref: string;
  at?: string;
  /** Whether the new one took its place. If not, both are kept. */
  replaced: boolean;
}

/** Text with no home in the repository. */
export interface Homeless {
  /** How it is cited: its file name or title. */
  ref: string;
  text: string;
  title?: string;
  /** Names the same thing from one version to the next, such as a file's full path. Only its hash is stored. */
  origin?: string;
  /** For a text with no origin. If absent, its name says nothing of what it is. */
  sameName?: SameName;
  at?: string;
  by?: string;
  /** What it is about, for the statements that name no code themselves. */
  paths?: string[];
  /** How its adapter has it cited and weighed. Already checked. */
  cited?: Pick<SourceRecord, "type" | "url" | "weight">;
}

/** Redacted. The `text` of a conversation is only its quotes. */
type Committable = Homeless & { whole: string };

/** The id of the copy that holds this text, or held it until it was taken away; else a new one. */
function copyId(ws: Workspace, draft: Draft, text: string): Promise<string> {
  const ids = pastedIds(text);
  return chooseId(
    ids,
    (id) => draft.current<SourceRecord>("source", id),
    ({ id }) => pastedIds(textOfCopy(ws, id))[0] === ids[0],
    ({ id }) => !textOfCopy(ws, id),
  );
}

/** Stores the texts of one request in `sources/`, each with a record and in place of its earlier version. */
export class Copies {
  readonly namesakes: Namesake[] = [];
  /** Files that come together are not versions of each other. */
  private readonly stored = new Set<string>();

  constructor(private readonly ws: Workspace) {}

  async store(given: readonly Homeless[]): Promise<DocumentFile[]> {
    if (!given.length) return [];
    const texts = await this.committable(given);
    const files: DocumentFile[] = [];
    await this.ws.locked(() => retireCopies(this.ws, (draft) => this.draft(draft, texts, files)));
    return files;
  }

  /** Adds each copy to `files`, and gives the ids of the versions that they replace. */
  private async draft(draft: Draft, texts: readonly Committable[], files: DocumentFile[]): Promise<string[]> {
    const { ws, stored } = this;
    const records = texts.some(({ origin, sameName }) => origin || sameName)
      ? await copyRecords(draft.graph)
      : [];
    const byOrigin = groupBy(records, originOf);
    const documents = records.filter(({ type }) => type === "document");
    const byName = groupBy(documents, ({ ref = "" }) => bareName(ref));
    const outdated = new Set<string>();
    const isFree = ({ id }: SourceRecord): boolean => !stored.has(id) && !outdated.has(id);
    for (const { text } of texts) stored.add(await copyId(ws, draft, text));
    for (const each of texts) {
      const id = await copyId(ws, draft, each.text);
      const known = await draft.current<SourceRecord>("source", id);
      if (await sawPurged(draft, known)) {
        ws.report.warn(`${known?.ref} states something that was purged, so it was not stored again.`);
        continue;
      }
      const standing = known && textOfCopy(ws, id) ? known : undefined;
      const named = standing ? [] : byName.get(bareName(each.ref))?.filter(isFree);
      const earlier = this.revisedBy(each, named);
      const origin = each.origin ? contentHash(each.origin) : earlier && originOf(earlier);
      if (!standing) await this.add(draft, { ...each, id, origin }, known);
      const kept = wholePath(ws, each.text);
      if (kept) ws.store.disk.write(kept, each.whole);
      for (const old of (origin && byOrigin.get(origin)?.filter(isFree)) || []) {
        if (!each.origin) setAside(ws, old.id);
        if (!isTakenBack(old) || textOfCopy(ws, old.id)) outdated.add(old.id);
      }
      files.push({ id, ref: standing?.ref ?? each.ref, path: copyPath(ws, id) });
    }
    return [...outdated];
  }

  private async committable(texts: readonly Homeless[]): Promise<Committable[]> {
    const nameOf = (at: number): string => (texts[at]?.origin ? (texts[at]?.ref ?? "") : `text ${at + 1}`);
    const clean = await redacted(
      this.ws,
      texts.flatMap(({ ref, title = "", text }) => [ref, title, text]),
      (index) => nameOf(Math.floor(index / 3)),
    );
    return Promise.all(
      texts.map(async (each, at) => {
        const [ref = "", title = "", whole = ""] = clean.slice(at * 3, at * 3 + 3);
        const text = isConversation(whole) ? (await import("./quotes.js")).quotesOf(ref, whole) : whole;
        return { ...each, ref: oneLine(ref).slice(0, 200), title: oneLine(title) || undefined, text, whole };
      }),
    );
  }

  /** The stored document whose place a text takes by its name, if there is one. */
  private revisedBy(text: Homeless, named: readonly SourceRecord[] = []): SourceRecord | undefined {
    const [nearest] = text.sameName ? namesakesOf(this.ws, named, text) : [];
    if (!nearest) return undefined;
    const { id, ref = "", at } = nearest.source;
    const replaced = text.sameName === "auto" ? nearest.likeness >= REVISION : text.sameName === "replace";
    this.namesakes.push({ id, ref, at, replaced });
    return replaced ? nearest.source : undefined;
  }

  /** @param known The record of an earlier time that this very text was stored. */
  private async add(draft: Draft, copy: Homeless & { id: string }, known?: SourceRecord): Promise<void> {
    const { ws } = this;
    const { id, ref, title, text, origin, at = isoTime(ws.now()), by, paths, cited } = copy;
    ws.store.disk.write(copyPath(ws, id), `${text}\n`);
    ws.store.disk.remove(removedPath(ws, id));
    const described = { ref, title, at, by, origin, paths: paths?.length ? paths : undefined, ...cited };
    if (!known) return draft.add({ kind: "source", id, type: "document", copy: `${id}.md`, ...described });
    // Back on its own, it is no longer a version of what once replaced it.
    const own = origin ?? contentHash(`${id} ${known.rev?.[0]}`);
    await draft.edit<SourceRecord>("source", id, { ...described, origin: own }, ws.now());
  }
}
