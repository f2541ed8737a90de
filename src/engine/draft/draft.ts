import type { Extraction, FoundItem } from "../../extract/extraction.js";
import { valueJson } from "../../graph/canonical.js";
import { contentHash, edgeId, itemId, oneLine } from "../../graph/ids.js";
import { beyond, editOf, join, joinInto, stampOf } from "../../graph/join.js";
import { inferredBy, isModelRead } from "../../graph/readers.js";
import type {
  EntityRecord,
  GraphRecord,
  ItemRecord,
  SourceRecord,
  TopicRecord,
} from "../../graph/records.js";
import type { GraphReader } from "../../replica/graph.js";
import { topicChooser } from "../../topics/choose.js";
import { followEdit, restated } from "./edited-text.js";
import { EntityTwins } from "./entity-twins.js";
import { storedEntityId, storedItemId } from "./stored-ids.js";

/** What a source's counters depend on. */
export interface Reading {
  content: string;
  /** The model that read it; absent for rules. */
  model?: string;
}

export function revisionHash({ content, model }: Reading): string {
  return contentHash(`${model || "rules"}\0${content}`);
}

/** Whether the source's counters come from this very content, whoever read it. */
export function hasRead(source: SourceRecord | undefined, content: string): boolean {
  return source?.rev?.[1] === revisionHash({ content, model: source?.model });
}

export function allTopics(graph: GraphReader): Promise<TopicRecord[]> {
  return graph.records<TopicRecord>("topic");
}

/** The records of one write, gathered against the current graph. All text given to it is already redacted. */
export class Draft {
  private readonly records = new Map<string, GraphRecord>();
  private chooseTopic?: (item: FoundItem) => string | undefined;
  private readonly entityTwins = new EntityTwins(this);
  /** The ids of the items that the graph did not have. */
  readonly added = new Set<string>();

  constructor(readonly graph: GraphReader) {}

  /** A record as it will be once this draft is written. */
  async current<R extends GraphRecord>(kind: R["kind"], id: string): Promise<R | undefined> {
    const stored = await this.graph.record<R>(kind, id);
    const drafted = this.records.get(`${kind} ${id}`) as R | undefined;
    return stored && drafted ? join(stored, drafted) : (stored ?? drafted);
  }

  add(record: GraphRecord): void {
    joinInto(this.records, record);
  }

  /** Sets the fields that differ, each at the next version. Gives whether any did. */
  async edit<R extends GraphRecord>(
    kind: R["kind"],
    id: string,
    fields: Partial<R>,
    time: number,
  ): Promise<boolean> {
    const seen = (await this.current<R>(kind, id)) ?? ({ kind, id } as R);
    const plain = (value: unknown): string =>
      valueJson(Array.isArray(value) ? value.toSorted() : value || false);
    const changes = Object.entries(fields).filter(
      ([field, value]) => value !== undefined && plain(value) !== plain(seen[field]),
    );
    if (changes.length) this.add(editOf(seen, Object.fromEntries(changes) as Partial<R>, time));
    return changes.length > 0;
  }

  /** The id of the item that first had this text, or the one that a new item gets. */
  itemId(text: string): Promise<string> {
    return storedItemId(text, (id) => this.current<ItemRecord>("item", id));
  }

  entityId(name: string): Promise<string> {
    return storedEntityId(name, (id) => this.current<EntityRecord>("entity", id));
  }

  /** The item that has this text now, or had it first. */
  async twinOf(text: string): Promise<ItemRecord | undefined> {
    const first = (await this.graph.editedTo(itemId(text))) ?? (await this.itemId(text));
    const twin = await this.current<ItemRecord>("item", first);
    return (
      (twin?.merged && (await this.current<ItemRecord>("item", await this.graph.survivor(first)))) || twin
    );
  }

  /**
   * Drafts a new item, or its twin with the paths added. The twin is written whole, so that this write
   * stands on its own if the one that made the twin is reverted. Gives the record.
   */
  async item(
    found: FoundItem & { topic?: string; globs?: string[] },
    twin?: ItemRecord,
  ): Promise<ItemRecord> {
    const { category, paths, score, since } = found;
    const text = oneLine(found.text);
    const known = twin ?? (await this.twinOf(text));
    if (known?.purged) return known;
    const id = known?.id ?? (await this.itemId(text));
    let record: ItemRecord = { kind: "item", id, paths, v: { paths: stampOf(known, "paths") } };
    if (found.globs?.length)
      record = { ...record, globs: found.globs, v: { ...record.v, globs: stampOf(known, "globs") } };
    if (!known?.text) {
      this.chooseTopic ??= topicChooser(await allTopics(this.graph));
      const topic = found.topic ?? this.chooseTopic(found);
      record = { ...record, category, text, topic, score: score && Math.round(score * 100) / 100, since };
      this.added.add(id);
    }
    if (known) record = join(known, record);
    this.add(record);
    return record;
  }

  /** Drafts entities and the edges between them, and gives their ids. */
  async network({ entities, edges }: Pick<Extraction, "entities" | "edges">): Promise<string[]> {
    const [ids, purged] = [new Set<string>(), new Set<string>()];
    for (const { name, type, aliases = [] } of entities) {
      const id = await this.entityId(name);
      const known = await this.current<EntityRecord>("entity", id);
      if (known?.purged) {
        purged.add(name);
        continue;
      }
      this.add(known?.name ? known : { kind: "entity", id, name: oneLine(name), type });
      if (aliases.length)
        this.add({ kind: "entity", id, aliases, v: { aliases: stampOf(known, "aliases") } });
      if (!known?.name || aliases.some((alias) => !known.aliases?.includes(alias)))
        await this.entityTwins.join(id);
      ids.add(id);
    }
    for (const { from, relation, to } of edges)
      if (!purged.has(from) && !purged.has(to))
        ids.add(this.edge(await this.entityId(from), relation, await this.entityId(to)));
    return [...ids];
  }

  /** Drafts an edge between two ids. It counts once a source observes the id that this gives. */
  edge(from: string, relation: string, to: string): string {
    const id = edgeId(from, relation, to);
    this.add({ kind: "edge", id, from, relation, to });
    return id;
  }

  /**
   * Drafts all that one reading of a commit or document found, taking back what an earlier reading saw and this
   * one does not. Gives the items' records in order, or `undefined` where rules would replace a model's reading.
   *
   * @param alsoSaw The ids of other drafted records that the source observes.
   */
  async observe(
    source: SourceRecord,
    reading: Reading,
    found: Extraction,
    alsoSaw: string[] = [],
  ): Promise<ItemRecord[] | undefined> {
    const known = await this.current<SourceRecord>("source", source.id);
    const stands = !reading.model && known?.model && hasRead(known, reading.content);
    if (stands && isModelRead(known)) return undefined;
    // The rules keep what the neural tier added to their reading of the same content.
    const model = stands ? known.model : reading.model;
    const inferred = stands ? inferredBy(known) : [];
    const items: ItemRecord[] = [];
    const where: Record<string, string> = {};
    for (const item of found.items) {
      const record = await this.item(item);
      items.push(record);
      if (item.where) where[record.id] ??= item.where;
    }
    const ids = [...items.map(({ id }) => id), ...(await this.network(found)), ...alsoSaw, ...inferred];
    let saw = Object.fromEntries(ids.map((id) => [id, 1]));
    for (const [at, item] of items.entries()) {
      const read = oneLine(found.items[at]?.text ?? "");
      if (item.text && item.text !== read && stampOf(item, "text")[0] > 0)
        saw = await restated(this, saw, read, item.text);
    }
    const { kind, id, ...described } = source;
    const fields = { ...described, where: known?.where || Object.keys(where).length ? where : undefined };
    const hash = revisionHash({ ...reading, model });
    if (!known) this.add({ kind, id, ...fields, model, rev: [1, hash], saw });
    else if (known.rev?.[1] !== hash || valueJson(known.saw ?? {}) !== valueJson(saw)) {
      const time = Math.max(0, Date.parse(source.at ?? "") || 0);
      const reader = { model: model ?? "", inferred: known.inferred && inferred };
      await this.edit<SourceRecord>(kind, id, { ...fields, ...reader }, time);
      // Two steps, so that a language model's reading beats one that the neural tier made meanwhile in another clone.
      this.add({ kind, id, rev: [(known.rev?.[0] ?? 0) + (reading.model ? 2 : 1), hash], saw });
    }
    return items;
  }

  /** Whichever way an item's text was edited, its entities and edges follow. */
  private async followEdits(): Promise<void> {
    const edited = [...this.records.values()].filter(
      (record) => record.kind === "item" && stampOf(record, "text")[0] > 0,
    );
    for (const { id } of edited) {
      const before = (await this.graph.record<ItemRecord>("item", id))?.text;
      const item = await this.current<ItemRecord>("item", id);
      if (before && item && item.text !== before) await followEdit(this, item, before);
    }
  }

  /** The drafted records, or none if they would change nothing: a command with nothing to do writes nothing. */
  async news(): Promise<GraphRecord[]> {
    await this.followEdits();
    for (const record of this.records.values()) {
      const stored = await this.graph.record(record.kind, record.id);
      if (beyond(stored, record)) return [...this.records.values()];
    }
    return [];
  }
}
