import { groupBy } from "../../../graph/group-by.js";
import type { Item } from "../../../graph/standing.js";
import { choicesOf, MOST_ALIKE, namesIn, openingsIn, pathsIn, shasIn } from "../../named.js";
import type { EdgeQuery, FoundEdge, SearchFilter, SearchReader, Wording } from "../../search.js";
import type { Entries, SourceLinks } from "../entries.js";
import { STATE } from "../schema.js";
import { every, indexed, sql, startsWith } from "../sql.js";
import { ChangeCounter } from "./changes.js";
import { conditionOf, ofKind } from "./filters.js";
import { EDGE_BODIES, joinedEdge } from "./joined.js";
import { KeywordSearch } from "./keyword-search.js";
import { type AddressRow, addressOf, anchoredFrom, itemsFrom, SHOWN, standingFor } from "./lookup.js";
import type { Nodes } from "./nodes.js";
import { inList, type Scope } from "./scope.js";

/** Every repository's pinned items would crowd out the answer, so a search takes only the best. */
const MOST_PINNED = 200;
const NO_LINKS: SourceLinks = { drawn: [], standing: "", linked: [] };

async function edgesOf(
  scope: Scope,
  id: string,
  query: EdgeQuery,
  filter: SearchFilter,
): Promise<FoundEdge[]> {
  const { end, relation, limit } = query;
  const { bare, within } = scope.split(id);
  const [from, to] = [sql`head = ${indexed(bare)}`, sql`tail = ${indexed(bare)}`];
  const condition = every(
    end ? { from, to }[end] : sql`${from} OR ${to}`,
    relation && sql`relation = ${relation}`,
    filter.asOf ? sql`until IS NULL OR until > ${`${filter.asOf}~`}` : sql`until IS NULL`,
    await conditionOf(scope, filter, "edge"),
  );
  const rows = await scope.rows<
    [string]
  >(sql`SELECT ${EDGE_BODIES} FROM edge WHERE NOT derived AND ${within} AND ${condition}
    GROUP BY id ORDER BY sum(confidence) DESC, max(at) DESC NULLS LAST, id LIMIT ${limit}`);
  return rows.map(([bodies]) => {
    const { id, from, relation, to, confidence, sources } = joinedEdge(bodies);
    return { id, from, relation, to, confidence, sources };
  });
}

export function searchReader(scope: Scope, nodes: Nodes): SearchReader {
  const keywords = new KeywordSearch(scope, nodes);
  const changes = new ChangeCounter(scope, nodes);
  const links = new Map<string, SourceLinks>();
  const names = new Map<string, Entries["name"][]>();
  const withId = new Map<string, number | undefined>();

  /** It is asked about one passage after another, so it reads for all that are loaded. */
  const linksOf = async (sourceId: string): Promise<SourceLinks> => {
    if (!links.has(sourceId)) {
      const loaded = [...nodes.loaded.values()].flatMap((found) =>
        found?.kind === "passage" ? [found.passage.sourceId] : [],
      );
      const wanted = [...new Set([sourceId, ...loaded])].filter((id) => !links.has(id));
      const found = await scope.entriesAt("links", wanted);
      for (const id of wanted) links.set(id, found.get(id) ?? NO_LINKS);
    }
    return links.get(sourceId) as SourceLinks;
  };
  const wording = async (n: number): Promise<Wording | undefined> => {
    const [row] = nodes.rowsOf([n]);
    const found = row && (row.state ?? STATE.shown) === STATE.shown ? await nodes.load(n) : undefined;
    return found?.kind === "item" ? { n, id: found.item.id, text: found.item.text } : undefined;
  };

  return {
    admission: (filter) => nodes.admit(filter),
    ranked: (terms, kind, limit, admits) => keywords.ranked(terms, kind, limit, admits),
    holders: (term, among) => keywords.holders(term, among),
    sizes: async () => ({
      item: scope.sum(({ sizes }) => sizes.item),
      entity: scope.sum(({ sizes }) => sizes.entity),
      passage: scope.sum(({ sizes }) => sizes.passage),
    }),
    async load(node) {
      const found = await nodes.load(node);
      return found?.kind === "item" ? { kind: "item", item: found.item } : found;
    },
    async nodeWithId(id) {
      if (!withId.has(id)) {
        const { address } = await standingFor(scope, id);
        withId.set(id, address === undefined ? undefined : (await nodes.give([address]))[0]);
      }
      return withId.get(id);
    },
    async pinned() {
      const statement = sql`SELECT body FROM entry WHERE ${inList("pinned")} AND key = '' AND ${scope.all} ORDER BY place`;
      return nodes.give(await scope.bodies(statement, { limit: MOST_PINNED }));
    },
    async mentions(text) {
      const openings = openingsIn(text).map(indexed);
      const missing = openings.filter((opening) => !names.has(opening));
      const statement = sql`SELECT DISTINCT key, body FROM entry
        WHERE ${inList("name")} AND key = ANY (${missing}::text[]) AND ${scope.all} ORDER BY key, body`;
      const rows = groupBy(
        missing.length ? await scope.rows<[string, string]>(statement) : [],
        ([key]) => key,
      );
      for (const opening of missing)
        names.set(
          opening,
          (rows.get(opening) ?? []).map(([, body]) => JSON.parse(body)),
        );
      const named = openings.flatMap((opening) => names.get(opening) ?? []);
      const mentions = namesIn(text, named, (address) => nodes.numberOf(address));
      await nodes.checked();
      return mentions;
    },
    async edges(id, query, filter) {
      const unlinked = [...nodes.loaded.values()].some(
        (found) => found?.kind === "item" && found.item.id === id && !found.linked,
      );
      return unlinked ? [] : edgesOf(scope, id, query, filter);
    },
    async commitsNamed(text) {
      const shas = shasIn(text);
      const statement = sql`SELECT repo, key, state FROM unnest(${shas}::text[]) WITH ORDINALITY named (sha, n), LATERAL (
        SELECT * FROM node WHERE ${startsWith(sql`id`, sql`sha`)} AND ${scope.all} AND ${ofKind("passage")} AND type = 'commit'
        ORDER BY id, repo LIMIT 1) node ORDER BY n`;
      return shas.length ? nodes.give((await scope.rows<AddressRow>(statement)).map(addressOf)) : [];
    },
    async itemsAnchored(text, limit) {
      const best = pathsIn(text).map((path) =>
        scope.rows<AddressRow>(
          sql`SELECT repo, key, state ${anchoredFrom(scope, path)} WHERE ${SHOWN} ORDER BY rank DESC, id, repo LIMIT ${limit}`,
        ),
      );
      return nodes.give((await Promise.all(best)).flat().map(addressOf));
    },
    documentsLinked: async (sourceId) => nodes.give((await linksOf(sourceId)).linked),
    async drawnFrom(sourceId) {
      const drawn = (await linksOf(sourceId)).drawn.map(({ address, ...rest }) =>
        address ? { node: nodes.numberOf(address), ...rest } : rest,
      );
      await nodes.checked();
      return drawn;
    },
    standingOf: async (sourceId) => (await linksOf(sourceId)).standing,
    changesSince: (path, at, limit) => changes.since(path, at, limit),
    async itemsWithMostOf(words) {
      const found: Wording[] = [];
      for (const terms of choicesOf(words)) {
        for (const node of await nodes.give(await keywords.holdingAll(terms, MOST_ALIKE)))
          found.push((await wording(node)) as Wording);
      }
      return found;
    },
    wording,
    async wordings() {
      const rows = await scope.page<[...AddressRow, string]>(
        sql`SELECT repo, key, state, body ${itemsFrom(scope, SHOWN)} ORDER BY at NULLS FIRST, id, repo`,
      );
      const found = rows.map((row) => {
        const { id, text }: Item = JSON.parse(row[3]).item;
        return { n: nodes.numberOf(addressOf(row)), id, text };
      });
      await nodes.checked();
      return found;
    },
  };
}
