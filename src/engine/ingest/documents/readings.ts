import { successors } from "../../../extract/document/adr/supersession.js";
import type { Document } from "../../../extract/document/outline.js";
import { scopeFault, scopeOf } from "../../../extract/document/rule-files.js";
import { extractDocument } from "../../../extract/document-rules.js";
import type { Extraction } from "../../../extract/extraction.js";
import type { Tree } from "../../../git/tree.js";
import { MAX_GLOBS } from "../../../graph/globs.js";
import { edgeId, itemIds as itemIdsOf } from "../../../graph/ids.js";
import { inferredBy, isModelRead } from "../../../graph/readers.js";
import type { EdgeRecord, ItemRecord, SourceRecord } from "../../../graph/records.js";
import { hasMarkup, withMarkupRead } from "../../../sources/document/markup.js";
import { type Draft, hasRead } from "../../draft/draft.js";
import type { Workspace } from "../../workspace/workspace.js";
import { documentDates } from "./dates.js";
import type { LoadedDocument } from "./loading.js";
import { followMovedRules } from "./moved-rules.js";

/** A document and what the rules found in it, without its outline and passages, which are many times its size. */
export interface ExtractedDocument extends Pick<LoadedDocument, "id" | "ref" | "path" | "adr" | "text"> {
  found: Extraction;
  globs?: string[];
}

interface Reading {
  loaded: ExtractedDocument;
  known?: SourceRecord;
  source: SourceRecord;
  found: Extraction;
}

/** A source's `globs` field. It is empty only to take back those of an earlier reading. */
export function globsOf(document: Document, known: SourceRecord | undefined): string[] | undefined {
  const globs = scopeOf(document)?.globs.slice(0, MAX_GLOBS) ?? [];
  return globs.length || known?.globs ? globs : undefined;
}

/** Writes what the rules find in documents. */
export class DocumentReadings {
  /** The ids of the new items. */
  readonly items: string[] = [];
  private dates?: Promise<Map<string, string>>;

  /**
   * @param paths Every repository document that may be read.
   * @param named The ids of documents that get a record even if they state nothing, so that they stay tracked.
   */
  constructor(
    private readonly ws: Workspace,
    private readonly tree: Tree,
    private readonly paths: readonly string[],
    private readonly named: ReadonlySet<string> = new Set(),
  ) {}

  async extract(batch: readonly LoadedDocument[]): Promise<ExtractedDocument[]> {
    const extracted: ExtractedDocument[] = [];
    for (const loaded of batch) extracted.push(await this.extractOne(loaded));
    return extracted;
  }

  private async extractOne({
    id,
    ref,
    path,
    document,
    adr,
    text,
  }: LoadedDocument): Promise<ExtractedDocument> {
    const { ws, tree } = this;
    const known = await ws.replica.graph.record<SourceRecord>("source", id);
    const options = {
      adr,
      exists: (named: string): boolean => tree.files.has(named) || tree.folders.has(named),
      pasted: path !== ref,
      wasKept: (stated: string): boolean => itemIdsOf(stated).some((each) => known?.saw?.[each]),
    };
    let found = extractDocument(document, options);
    if (!adr && hasMarkup(ref) && (found.items.length || found.edges.length))
      found = extractDocument(await withMarkupRead(document, text), options);
    if (found.leftOut)
      ws.report.warn(
        `${ref} states ${found.leftOut} more than the ${found.items.length} items that it gives. Split it to keep them.`,
      );
    const scope = path === ref ? scopeOf(document) : undefined;
    const fault = scope && scopeFault(scope);
    if (fault) ws.report.warn(`${ref} ${fault}. Simplify its globs.`);
    return { id, ref, path, adr, text, found, globs: scope && globsOf(document, known) };
  }

  /** One write. Decision records must come all at once, since each may supersede another. */
  async write(documents: readonly ExtractedDocument[]): Promise<void> {
    const { ws } = this;
    await ws.write(async (draft) => {
      const readings: Reading[] = [];
      for (const loaded of documents) {
        const reading = await this.readingOf(draft, loaded);
        if (reading) readings.push(reading);
      }
      const adrs = new Map(documents.flatMap(({ ref, adr }) => (adr ? [[ref, adr] as const] : [])));
      const replaced = successors(adrs, (name, candidates) =>
        ws.report.warn(
          `${name} supersedes a number that ${candidates.join(" and ")} share, so neither was retired. Link to the one that it means.`,
        ),
      );
      const partial = await this.lacksDocuments(draft);
      const byRef = new Map(readings.map((reading) => [reading.loaded.ref, reading]));
      for (const reading of readings) {
        const { ref, adr, text } = reading.loaded;
        const successor = replaced.has(ref) && (byRef.get(replaced.get(ref) ?? "") ?? true);
        // The record that superseded it may be one that this clone cannot see.
        const unknown = partial && Boolean(reading.known?.superseded) && typeof successor !== "object";
        if (unknown && hasRead(reading.known, text)) continue;
        if (adr) await observeAdr(draft, reading, unknown || successor);
        else await draft.observe(reading.source, { content: text }, reading.found);
      }
      for (const reading of readings) await followMovedRules(draft, reading.source, reading.found.items);
      this.items.push(...draft.added);
    });
  }

  private async lacksDocuments(draft: Draft): Promise<boolean> {
    const { skipped } = this.tree;
    return skipped.size > 0 && (await draft.graph.sources("document")).some(({ ref }) => skipped.has(ref));
  }

  private async readingOf(draft: Draft, loaded: ExtractedDocument): Promise<Reading | undefined> {
    const { ws } = this;
    const { id, ref, path, text, found } = loaded;
    const known = await draft.current<SourceRecord>("source", id);
    if (!known && !this.named.has(id) && !found.items.length && !found.entities.length) return undefined;

    let at = known?.at;
    if (path === ref && ws.git && !hasRead(known, text)) {
      this.dates ??= documentDates(ws, ws.git, this.paths);
      at = (await this.dates).get(path);
    }
    const about = Array.isArray(known?.paths) ? known.paths : [];
    // A source's time moves with each edit, while a statement holds from when it was first read.
    const items = found.items.map((item) => ({
      ...item,
      paths: item.paths.length ? item.paths : about,
      since: item.since ? `${item.since}T00:00:00Z` : at,
    }));
    return {
      loaded,
      known,
      source: { kind: "source", id, type: known?.type ?? "document", ref, at, globs: loaded.globs },
      found: { ...found, items },
    };
  }
}

/** The ids of the items that a source will observe, its main one first. A model's reading stands. */
async function itemIds(draft: Draft, { known, loaded, found }: Reading): Promise<string[]> {
  if (known && isModelRead(known) && hasRead(known, loaded.text)) {
    const seen = await Promise.all(
      Object.keys(known.saw ?? {}).map((id) => draft.current<ItemRecord>("item", id)),
    );
    return seen.flatMap((item) => item?.id ?? []).sort();
  }
  return Promise.all(
    found.items.map(async ({ text }) => (await draft.twinOf(text))?.id ?? draft.itemId(text)),
  );
}

/** @param successor The record that replaced it, `true` if it was retired with none, or `false` if it stands. */
async function observeAdr(draft: Draft, reading: Reading, successor: Reading | boolean): Promise<void> {
  const { known, source, loaded, found } = reading;
  const heirs = typeof successor === "object" ? await itemIds(draft, successor) : [];
  const own = (await itemIds(draft, reading)).filter((id) => !heirs.includes(id));
  const superseded = heirs[0] ?? successor !== false;
  const edges = heirs[0] && own[0] ? [draft.edge(heirs[0], "supersedes", own[0])] : [];
  const observed = await draft.observe(source, { content: loaded.text }, found, edges);
  if (!observed && edges[0])
    draft.add({ kind: "source", id: source.id, rev: known?.rev, saw: { [edges[0]]: 1 } });

  const next =
    typeof successor === "object" ? (successor.found.items[0]?.since ?? successor.source.at) : undefined;
  const until = superseded ? (next ?? source.at) : "";
  const time = Math.max(0, Date.parse(source.at ?? "") || 0);
  // The source remembers its last verdict, so that only a change of status overrules a person's `restore`.
  const changed = await draft.edit<SourceRecord>("source", source.id, { superseded }, time);
  for (const id of own) {
    const fresh = superseded && !known?.saw?.[id];
    if (changed || fresh) await draft.edit<ItemRecord>("item", id, { superseded, until }, time);
  }
  for (const { from, relation, to } of changed && observed ? found.edges : []) {
    const id = edgeId(await draft.entityId(from), relation, await draft.entityId(to));
    await draft.edit<EdgeRecord>("edge", id, { until }, time);
  }
  for (const id of changed ? inferredBy(known) : [])
    if (await draft.current("edge", id)) await draft.edit<EdgeRecord>("edge", id, { until }, time);
}
