import { isFormatKind } from "../../../graph/citation.js";
import { keyOf, type SourceRecord } from "../../../graph/records.js";
import { openingOf } from "../../../text/search-terms.js";
import type { SearchableSource } from "../../passages.js";
import type { RowAddress, SourceLinks } from "../entries.js";
import { citedFacets, facet } from "../facets.js";
import { STATE } from "../schema.js";
import type { PartRows } from "./part-rows.js";

/** Gives the paths that each touched, by sha, and how many are not noise. */
function putCommits(rows: PartRows): { touched: Map<string, string[]>; told: number } {
  const { qualify } = rows;
  const touched = new Map<string, string[]>();
  let told = 0;
  for (const { commit, noise, touches } of rows.contents.commits) {
    const { sha, id, at } = commit;
    const changes = commit.changes.map((change) => ({ ...change, path: qualify.path(change.path) }));
    rows.entry("commit", sha, qualify.cited({ ...commit, id: qualify.id(id), changes }));
    rows.entry("sha", id, sha, sha);
    for (const [path, status] of touches)
      rows.entry("touch", qualify.path(path), noise ? `${status}-` : status, `${at} ${sha}`);
    if (noise) continue;
    told++;
    rows.entry("told", `${at} ${sha} ${qualify.repository}`, sha);
    touched.set(
      sha,
      touches.map(([path]) => path),
    );
  }
  return { touched, told };
}

/** Gives the sources that have any, and the first passage of each document by its path. */
function putPassages(
  rows: PartRows,
  touched: ReadonlyMap<string, string[]>,
): { texts: SearchableSource[]; openings: Map<string, RowAddress> } {
  const { contents, qualify } = rows;
  const links = new Map(contents.documents.map(({ id, links }) => [id, links]));
  const texts = new Map<string, SearchableSource>();
  const openings = new Map<string, RowAddress>();
  for (const { passage, position, names } of contents.passages) {
    const { sourceId, title } = passage;
    const source = qualify.cited(passage.source);
    const { kind, ref, at } = source;
    const paths = kind === "commit" ? (touched.get(ref) ?? []) : [ref, ...(links.get(sourceId) ?? [])];
    const name = `${ref} ${sourceId} ${kind}`;
    const address = rows.node({
      ...{
        identity: `${name} ${position}`,
        id: ref,
        state: STATE.shown,
        rank: position,
        type: kind,
        at,
        label: sourceId,
      },
      facets: [...paths.map((path) => facet("path", path)), ...citedFacets([source])],
      body: { kind: "passage", passage: { ...passage, source, sourceId: qualify.id(sourceId) } },
    });
    for (const each of names) rows.entry("name", openingOf(each.split(" ")), [each, address]);
    texts.set(name, { ...source, title, passages: position + 1 });
    if (kind === "document" && !openings.has(ref)) openings.set(ref, address);
  }
  for (const [name, text] of texts) rows.entry("text", text.kind, text, name);
  return { texts: [...texts.values()], openings };
}

/** Gives the items that it states. */
function putSource(rows: PartRows, record: SourceRecord): SourceLinks["drawn"] {
  const { qualify } = rows;
  const { type: kind, ref = "", at, title, saw = {} } = record;
  if (!kind) return [];
  const id = qualify.id(record.id);
  const seen = Object.keys(saw).filter((target) => saw[target]);
  for (const target of seen) rows.entry("observer", target, id, id);
  const proposed = Array.isArray(record.proposed)
    ? record.proposed.filter((type) => typeof type === "string")
    : [];
  if (proposed.length) rows.entry("proposal", "", proposed, id);
  if (kind === "note") return [];
  rows.entry("source", kind, { id, ref, gone: record.gone === true }, id);
  if (kind === "document" || (record.copy && !isFormatKind(kind)))
    rows.entry("document", "", { id, ref }, id);
  if (kind === "document") rows.file(ref, STATE.buried);
  if (kind === "document" && at && !seen.some((target) => rows.items.has(target)))
    rows.entry(
      "event",
      at,
      { at, event: "read", source: qualify.cited({ kind, ref, at, title }) },
      `1 ${id}`,
    );
  return rows.contents
    .drawnFrom(record.id)
    .map(({ item, ...drawn }) => ({ ...drawn, address: rows.items.get(item ?? "") }));
}

/** The rows of records, sources, commits and passages. Call it after `putGraph`. */
export function putSources(rows: PartRows): void {
  const { contents } = rows;
  const { touched, told } = putCommits(rows);
  const { texts, openings } = putPassages(rows, touched);
  const sources = new Map<string, SourceLinks>();
  for (const record of contents.records) {
    rows.entry("record", keyOf(record), record);
    const drawn = record.kind === "source" ? putSource(rows, record as SourceRecord) : [];
    if (drawn.length) sources.set(record.id, { drawn, standing: "", linked: [] });
  }
  for (const { id, standing, links } of contents.documents) {
    const linked = [...new Set(links)].sort().flatMap((path) => openings.get(path) ?? []);
    if (standing || linked.length) sources.set(id, { drawn: sources.get(id)?.drawn ?? [], standing, linked });
  }
  for (const [id, links] of sources) rows.entry("links", id, links);
  const count = (kind: string): number => texts.filter((text) => text.kind === kind).length;
  rows.entry("summary", "", {
    counts: { ...contents.counts, passages: rows.sizes.passage },
    ...{ documents: count("document"), commits: count("commit"), told, incomplete: contents.incomplete },
    damage: contents.damage.map((each) => ({ ...each, file: rows.qualify.path(each.file) })),
  });
}
