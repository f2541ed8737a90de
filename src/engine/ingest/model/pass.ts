import { NEURAL_MODEL } from "../../../graph/readers.js";
import type { Workspace } from "../../workspace/workspace.js";
import type { Occasion } from "./choice.js";
import type { Selection } from "./unread.js";

export interface ModelPassOptions extends Selection {
  occasion: Occasion;
  /** Files the new items in the topic tree, so that the topics which that makes get their titles in this run. */
  file?(items: string[]): Promise<void>;
}

/** What a language model, the neural extractor or a library user's extractor, did. */
export interface ModelPass {
  model: string;
  /** The ids of the new items. */
  items: string[];
  /** How many items were dropped because their source did not bear them out. */
  dropped: number;
  /** How many topics got a title. */
  topics: number;
  calls: number;
  inputTokens: number;
  outputTokens: number;
  /** How many units failed. They are among the pending ones. */
  failed: number;
  pending: number;
  /** How many edges the neural extractor inferred. */
  edges?: number;
}

/** What only a language model counts. */
const UNUSED = { dropped: 0, topics: 0, inputTokens: 0, outputTokens: 0 };

/** Lets a model read what the rules shortlisted. Gives nothing, and files nothing, when no model is in use. */
export async function modelPass(ws: Workspace, options: ModelPassOptions): Promise<ModelPass | undefined> {
  const { extractor } = ws.plugins;
  if (extractor) {
    const read = await (await import("./plugged.js")).readWithPlugin(ws, extractor, options);
    await options.file?.(read.items);
    return {
      model: extractor.name,
      ...read,
      ...UNUSED,
      pending: read.failed,
    };
  }
  if (ws.settings.extractor === "rules") return undefined;
  if (ws.settings.extractor === "neural") {
    // Filing checks the items against the code, which decides the commits that are read.
    await options.file?.([]);
    const edges = await (await import("../neural/pass.js")).neuralPass(ws, options);
    return { model: NEURAL_MODEL, items: [], ...UNUSED, calls: 0, failed: 0, pending: 0, edges };
  }
  const chosen = await (await import("./choice.js")).chooseModel(ws, options.occasion);
  if (!chosen) return undefined;
  const [{ Tiers }, { Backlog }, { readUnits }, { titleTopics }] = await Promise.all([
    import("./tiers.js"),
    import("./backlog.js"),
    import("./read-units.js"),
    import("./topic-titles.js"),
  ]);
  const tiers = new Tiers(ws, chosen);
  const { items, dropped, failed, pending } = await Backlog.open(ws, options, async (backlog) => ({
    ...(await readUnits(ws, backlog, tiers)),
    pending: backlog.units().length,
  }));
  await options.file?.(items);
  const topics = options.file ? await titleTopics(ws, tiers) : 0;
  const { calls, inputTokens, outputTokens } = tiers.meter;
  return {
    model: chosen.model.name,
    items,
    dropped: dropped.length,
    topics,
    calls,
    inputTokens,
    outputTokens,
    failed,
    pending,
  };
}

export type RunModelPass = (
  ws: Workspace,
  options: Omit<ModelPassOptions, "occasion">,
) => Promise<ModelPass | undefined>;

/** The pass as one command runs it: `sync` uses no model unasked, while `init` and `ingest` look for one. */
export function modelPassFor(occasion: Occasion): RunModelPass {
  return (ws, options) => modelPass(ws, { ...options, occasion });
}

/** A run's new items: what a model wrote, and those of the rules that it did not replace. */
export async function joinFindings(
  ws: Workspace,
  ruled: string[],
  written: readonly string[],
): Promise<string[]> {
  if (written.length === 0) return ruled;
  const { graph } = await ws.read();
  const observers = await Promise.all(ruled.map((id) => graph.observers(id)));
  return [...ruled.filter((_, at) => observers[at]?.length), ...written];
}
