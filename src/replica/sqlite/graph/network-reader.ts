import { entityId, entityIds } from "../../../graph/ids.js";
import { fileId, type GraphNode, itemNode, NODE_KINDS, pathOfId } from "../../../graph/network.js";
import type { NetworkReader } from "../../network.js";
import type { Db } from "../database.js";
import { itemsWhere } from "../rows.js";
import { ANCHORS } from "./anchored.js";
import { type EntityRow, entityNames, entityOf, mergedInto } from "./entity-rows.js";
import { itemNodes, Links } from "./links.js";
import { readTimeline } from "./timeline-reader.js";

const ENTITIES = `live AND (:type = '' OR lower(type) = :type) AND (:search = '' OR id IN (
  SELECT coalesce(target, id) FROM entity LEFT JOIN merged USING (id) WHERE instr(lower(name || aliases), :search)))`;

function fileNode(path: string): GraphNode {
  return { kind: "file", id: fileId(path), label: path, type: "file", path };
}

export function networkReader(db: Db): NetworkReader {
  let kept: { state: string; current: Links; historic: Links } | undefined;
  const links = (all = false): Links => {
    const state = db.state();
    if (kept?.state !== state) kept = { state, current: new Links(db, false), historic: new Links(db, true) };
    return all ? kept.historic : kept.current;
  };
  const entityNode = (row: EntityRow): GraphNode => ({
    kind: "entity",
    label: row.name,
    ...entityOf(db, row),
  });
  const entityRow = (id: string): EntityRow | undefined =>
    db.get<EntityRow>("SELECT * FROM entity WHERE id = ? AND live", mergedInto(db, id));
  const listed = new WeakMap<Links, string[]>();
  const filePaths = (all = false): string[] => {
    const current = links(all);
    const known = listed.get(current);
    if (known) return known;
    const paths = db.column<string>(`SELECT path FROM (${ANCHORS}) AS anchored WHERE EXISTS (
        SELECT 1 FROM anchor CROSS JOIN item ON n = item WHERE path = anchored.path AND ${itemNodes(all)})
      UNION SELECT ref FROM source WHERE kind = 'document' AND id IN (SELECT source FROM saw WHERE target IN (
        SELECT id FROM item WHERE ${itemNodes(all)} UNION ALL SELECT id FROM merged))`);
    const linked = [...current.betweenFiles.keys()].map((id) => pathOfId(id) as string);
    const sorted = [...new Set([...paths, ...linked])].sort();
    listed.set(current, sorted);
    return sorted;
  };
  const isFile = (path: string): boolean => {
    const sql = `SELECT 1 FROM anchor WHERE path = :path OR path BETWEEN :path || '/' AND :path || '/' || char(1114111)
      UNION ALL SELECT 1 FROM source WHERE kind = 'document' AND kind != 'note'
        AND (ref = :path OR ref BETWEEN :path || '/' AND :path || '/' || char(1114111))`;
    return db.value(sql, { path }) !== undefined || links().betweenFiles.has(fileId(path));
  };

  return {
    async node(id) {
      const path = pathOfId(id);
      if (path !== undefined) return isFile(path) ? fileNode(path) : undefined;
      const [item] = itemsWhere(db, "id = ?", mergedInto(db, id));
      const entity = item ? undefined : entityRow(id);
      return item ? itemNode(item) : entity && entityNode(entity);
    },
    async nodes({
      kinds = NODE_KINDS,
      type = "",
      search = "",
      all = false,
      limit = 2 ** 31,
      offset = 0,
    } = {}) {
      const asked = { type: type.toLowerCase(), search: search.replace(/[A-Z]/g, (c) => c.toLowerCase()) };
      let nodes: GraphNode[] = [];
      let total = 0;
      const take = (
        table: string,
        condition: string,
        order: string,
        read: (clause: string, values: object) => GraphNode[],
      ): void => {
        const page = { ...asked, limit: limit - nodes.length, offset: Math.max(0, offset - total) };
        const count = db.value<number>(`SELECT count(*) FROM ${table} WHERE ${condition}`, asked) ?? 0;
        total += count;
        if (page.limit <= 0 || page.offset >= count) return;
        // Sorting whole rows would read the text and sources of those on other pages too.
        const onPage = `SELECT n FROM ${table} WHERE ${condition} ORDER BY ${order} LIMIT :limit OFFSET :offset`;
        nodes = nodes.concat(read(`n IN (${onPage}) ORDER BY ${order}`, page));
      };
      if (kinds.includes("entity"))
        take("entity", ENTITIES, "observations DESC, name, id", (clause, values) =>
          db.all<EntityRow>(`SELECT * FROM entity WHERE ${clause}`, values).map(entityNode),
        );
      if (kinds.includes("item")) {
        const condition = `${itemNodes(all)} AND :type IN ('', category) AND (:search = '' OR instr(lower(text), :search))`;
        take("item", condition, "rank DESC, since DESC, id", (clause, values) =>
          itemsWhere(db, clause, values).map(itemNode),
        );
      }
      if (kinds.includes("file") && ["", "file"].includes(asked.type)) {
        const paths = filePaths(all).filter((path) => path.toLowerCase().includes(search.toLowerCase()));
        const from = Math.max(0, offset - total);
        nodes = nodes.concat(paths.slice(from, from + limit - nodes.length).map(fileNode));
        total += paths.length;
      }
      return { nodes, total };
    },
    async edges({ relations, derived, all, limit = Number.POSITIVE_INFINITY, offset = 0 } = {}) {
      const edges = links(all)
        .all()
        .filter((edge) => derived === undefined || edge.derived === derived)
        .filter((edge) => !relations?.length || relations.includes(edge.relation));
      return { edges: edges.slice(offset, offset + limit), total: edges.length };
    },
    neighbours: async (id, { all } = {}) => links(all).around(mergedInto(db, id)),
    timeline: async (filter) => readTimeline(db, filter),
    async named(name) {
      const rows = entityIds(name).flatMap((id) => entityRow(id) ?? []);
      const exact = rows.find((row) => entityId(row.name) === entityId(name)) ?? rows[0];
      if (exact) return [entityOf(db, exact)];
      const wanted = name.normalize("NFC").trim().toLowerCase();
      const ids = entityNames(db).flatMap(([each, id]) => (each.toLowerCase() === wanted ? [id] : []));
      return [...new Set(ids)].flatMap((id) => entityRow(id) ?? []).map((row) => entityOf(db, row));
    },
  };
}
