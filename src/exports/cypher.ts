import { EXPORT_MARK, type ExportedGraph, type Property, propertiesOf } from "./graph.js";

const ROWS_PER_STATEMENT = 500;
const MOST_TYPE_CHARACTERS = 200;

export const LABELS = { item: "Item", entity: "Entity", file: "File" };
export const UNIQUE_IDS =
  "CREATE CONSTRAINT context_graph_id IF NOT EXISTS FOR (n:ContextGraph) REQUIRE n.id IS UNIQUE";

/** A relation as a relationship type, quoted. A type cannot be a parameter, so it keeps only letters and digits. */
export function relationshipType(relation: string): string {
  const start = [...relation.toUpperCase()].slice(0, MOST_TYPE_CHARACTERS).join("");
  return `\`${start.replace(/[^\p{L}\p{N}]/gu, "_") || "_"}\``;
}

function literal(value: Property): string {
  // Neo4j expands `\u` escapes before it parses, so a text's own backslash must not stand before a `u`.
  return JSON.stringify(value).replace(/\\\\(u?)/g, (pair, u) => (u ? '\\\\" + "u' : pair));
}

function map(fields: Record<string, Property>): string {
  return `{${Object.entries(fields)
    .map(([name, value]) => `${name}: ${literal(value)}`)
    .join(", ")}}`;
}

/** One `UNWIND` for each batch of rows that share an action, since labels and types cannot be parameters. */
function statements(rows: [action: string, row: string][]): string[] {
  const batches = new Map<string, string[][]>();
  for (const [action, row] of rows) {
    const known = batches.get(action) ?? [];
    const last = known.at(-1);
    if (last && last.length < ROWS_PER_STATEMENT) last.push(row);
    else known.push([row]);
    batches.set(action, known);
  }
  return [...batches].flatMap(([action, all]) =>
    all.map((batch) => `UNWIND [\n  ${batch.join(",\n  ")}\n] AS row\n${action};`),
  );
}

/** The graph as a script for Neo4j. Running it again updates what it made. */
export function toCypher({ nodes, edges }: ExportedGraph): string {
  const nodeRows = nodes.map((node): [string, string] => [
    `MERGE (n:ContextGraph {id: row.id}) SET n:${LABELS[node.kind]}, n += row`,
    map({ id: node.id, ...propertiesOf(node) }),
  ]);
  const edgeRows = edges.map((edge): [string, string] => {
    const ends = "(a:ContextGraph {id: row[0]}), (b:ContextGraph {id: row[1]})";
    return [
      `MATCH ${ends} MERGE (a)-[r:${relationshipType(edge.relation)}]->(b) SET r += row[2]`,
      `[${literal(edge.from)}, ${literal(edge.to)}, ${map(propertiesOf(edge))}]`,
    ];
  });
  return [`// ${EXPORT_MARK}`, `${UNIQUE_IDS};`, ...statements([...nodeRows, ...edgeRows]), ""].join("\n");
}
