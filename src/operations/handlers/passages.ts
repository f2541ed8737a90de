import { readNetwork } from "../../engine/explore/network.js";
import { query } from "../../engine/read/query.js";
import { sourceText } from "../../engine/read/source-text.js";
import type { Workspace } from "../../engine/workspace/workspace.js";
import type { Citation } from "../../graph/standing.js";
import type { PassageReader } from "../../replica/passages.js";
import type { Bundle, Strategy } from "../../retrieve/bundle.js";
import { MAX_BUDGET } from "../../settings/retrieval.js";
import { MOST_PASSAGES } from "../limits.js";
import { type Page, pageOf } from "./page.js";

export async function searchPassages(
  ws: Workspace,
  text: string,
  { strategy: asked, ...page }: Page & { strategy?: Strategy },
): Promise<Pick<Bundle, "chunks" | "strategy"> & { total: number }> {
  const limits = { maxNodes: 0, maxChunks: MOST_PASSAGES, budget: MAX_BUDGET };
  const { chunks, strategy } = await query(ws, text, { strategy: asked, ...limits }, "search");
  return { chunks: pageOf(chunks, page), strategy, total: chunks.length };
}

/** The sources of one kind whose text can be searched. */
export async function documents(
  ws: Workspace,
  { kind, ...page }: Page & { kind: string },
): ReturnType<PassageReader["sources"]> {
  return (await readNetwork(ws)).passages.sources(kind, page);
}

/** The text of one source, as it is indexed. */
export async function passages(
  ws: Workspace,
  { kind, ref, copy, ...page }: Page & Pick<Citation, "kind" | "ref" | "copy">,
): ReturnType<PassageReader["of"]> {
  return sourceText(await readNetwork(ws), { kind, ref, copy }, page);
}

export async function passageCounts(ws: Workspace): ReturnType<PassageReader["counts"]> {
  return (await readNetwork(ws)).passages.counts();
}
