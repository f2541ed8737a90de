import { mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, extname, resolve } from "node:path";
import { UserError } from "../../errors.js";
import { toCypher } from "../../exports/cypher.js";
import { EXPORT_MARK, type ExportedGraph, toJson } from "../../exports/graph.js";
import { toGraphMl } from "../../exports/graphml.js";
import { MERMAID_LIMITS, toMermaid } from "../../exports/mermaid.js";
import { renameFile } from "../../store/disk.js";
import { list } from "../read/inspect.js";
import { pageAssets } from "../workspace/page-assets.js";
import { projectPath, realOrPlanned } from "../workspace/project-paths.js";
import { counted } from "../workspace/reporter.js";
import type { Workspace } from "../workspace/workspace.js";
import { excerptsOf } from "./excerpts.js";
import { checkChoice, findNode, readNetwork } from "./network.js";
import { pageGraph, projectOf } from "./page-graph.js";

const MOST_AROUND = 100_000;
const MARK_WITHIN_BYTES = 1000;

export interface ExportFilter {
  /** Only the items about this file or folder, or about what is above or below it, and what they link to. */
  path?: string;
  /** Only the items of this category, and what they link to. */
  category?: string;
  /** Only what is near this entity, path or item id. */
  around?: string;
  /** How many steps from `around`; 2 by default. */
  depth?: number;
}

function mermaid(graph: ExportedGraph, ws: Workspace): string {
  const text = toMermaid(graph);
  if (graph.edges.length > MERMAID_LIMITS.edges || text.length > MERMAID_LIMITS.characters) {
    ws.report.warn(
      `Mermaid draws at most ${counted(MERMAID_LIMITS.edges, "edge")} and ${counted(MERMAID_LIMITS.characters, "character")} ` +
        "unless it is configured for more. Narrow the export by path, category or neighbourhood.",
    );
  }
  return text;
}

async function html({ nodes }: ExportedGraph, ws: Workspace, filter: ExportFilter): Promise<string> {
  const filtered = [filter.path, filter.category, filter.around].some((each) => each !== undefined);
  const graph = await pageGraph(
    ws,
    await projectOf(ws),
    filtered ? new Set(nodes.map(({ id }) => id)) : undefined,
  );
  if (graph.omitted)
    ws.report.warn(
      `The page holds the best ${counted(graph.nodes.length, "node")}. Narrow it by path or category.`,
    );
  const reader = await readNetwork(ws);
  const { category, around, depth } = filter;
  // As it was typed, a path may be absolute, and name the folders of whoever exports.
  const path = filter.path && (projectPath(ws, filter.path) || ".");
  const start = around && (await findNode(ws, reader, around)).label;
  const outOf = (await reader.graph.counts()).items;
  const selection = filtered ? { path, category, around: start, depth, outOf } : undefined;
  const items = graph.nodes.filter((node) => node.kind === "item");
  const excerpts = await excerptsOf(reader, [...items, ...graph.history]);
  const { offlinePage } = await import("../../exports/html.js");
  return offlinePage({ ...graph, selection, excerpts }, pageAssets());
}

interface Format {
  extensions: string[];
  render(graph: ExportedGraph, ws: Workspace, filter: ExportFilter): string | Promise<string>;
}

const FORMATS = {
  html: { extensions: [".html", ".htm"], render: html },
  json: { extensions: [".json"], render: toJson },
  mermaid: { extensions: [".mmd", ".mermaid"], render: mermaid },
  graphml: { extensions: [".graphml"], render: toGraphMl },
  cypher: { extensions: [".cypher", ".cql"], render: toCypher },
} satisfies Record<string, Format>;

export type ExportFormat = keyof typeof FORMATS;
export const EXPORT_FORMATS = Object.keys(FORMATS) as ExportFormat[];
/** For an export with neither a format nor a file. */
export const DEFAULT_FORMAT: ExportFormat = "html";

async function wholeOrAround(ws: Workspace, { around, depth }: ExportFilter): Promise<ExportedGraph> {
  if (around !== undefined) {
    const { traverse } = await import("./traverse.js");
    const { nodes, edges, truncated } = await traverse(ws, around, { depth, limit: MOST_AROUND });
    if (truncated) ws.report.warn(`Only the nearest ${counted(MOST_AROUND, "node")} are exported.`);
    return { nodes: nodes.map(({ depth, via, ...node }) => node), edges };
  }
  if (depth !== undefined)
    throw new UserError("A depth needs a node to start from.", "Name one with `around`.");
  const { network } = await readNetwork(ws);
  return { nodes: (await network.nodes()).nodes, edges: (await network.edges()).edges };
}

/** The shown items, entities and files that pass every filter, and the edges between them. */
export async function exportGraph(ws: Workspace, filter: ExportFilter = {}): Promise<ExportedGraph> {
  const { path, category } = filter;
  const { nodes, edges } = await wholeOrAround(ws, filter);
  if (path === undefined && category === undefined) return { nodes, edges };
  const items = new Set((await list(ws, { path, category })).items.map(({ id }) => id));
  const linked = new Set(edges.filter(({ from }) => items.has(from)).map(({ to }) => to));
  const kept = nodes.filter(({ id, kind }) => (kind === "item" ? items : linked).has(id));
  const ids = new Set(kept.map(({ id }) => id));
  return { nodes: kept, edges: edges.filter(({ from, to }) => ids.has(from) && ids.has(to)) };
}

export interface Exported {
  format: ExportFormat;
  /** How many there are. */
  nodes: number;
  edges: number;
}

export async function exportText(
  ws: Workspace,
  named: string,
  filter: ExportFilter = {},
): Promise<Exported & { text: string }> {
  const format = checkChoice("format", named, EXPORT_FORMATS);
  const graph = await exportGraph(ws, filter);
  const { render }: Format = FORMATS[format];
  return {
    format,
    nodes: graph.nodes.length,
    edges: graph.edges.length,
    text: await render(graph, ws, filter),
  };
}

function formatOf(name: string): ExportFormat {
  const extension = extname(name).toLowerCase();
  const format = EXPORT_FORMATS.find((each) => FORMATS[each].extensions.includes(extension));
  if (format) return format;
  const known = EXPORT_FORMATS.map((each) => FORMATS[each].extensions[0]).join(", ");
  throw new UserError(`The name ${name} does not tell which format to write.`, `End it in one of ${known}.`);
}

/** Writes an export, in the format that the file's extension names unless one is given. It replaces only an export. */
export async function exportFile(
  ws: Workspace,
  name: string,
  options: ExportFilter & { format?: string } = {},
): Promise<Exported & { file: string }> {
  const format = options.format ?? formatOf(name);
  const file = realOrPlanned(resolve(ws.place.cwd, name));
  const stats = statSync(file, { throwIfNoEntry: false });
  const isExport = (): boolean => readFileSync(file).subarray(0, MARK_WITHIN_BYTES).includes(EXPORT_MARK);
  if (stats && (!stats.isFile() || (stats.size > 0 && !isExport())))
    throw new UserError(`${name} exists and is not an earlier export.`, "Name a new file.");
  const { text, ...exported } = await exportText(ws, format, options);
  const temporary = `${file}.${process.pid}.tmp`;
  mkdirSync(dirname(file), { recursive: true });
  try {
    writeFileSync(temporary, text, { flag: "wx" });
    renameFile(temporary, file);
  } finally {
    rmSync(temporary, { force: true });
  }
  return { ...exported, file };
}
