import type { Network } from "../../../extract/entities.js";
import { sourceNetwork } from "../../../extract/neural/source-network.js";
import { inferredBy, NEURAL_MODEL } from "../../../graph/readers.js";
import type { SourceRecord } from "../../../graph/records.js";
import { type Draft, revisionHash } from "../../draft/draft.js";
import type { Workspace } from "../../workspace/workspace.js";
import type { Selection } from "../model/unread.js";
import { openNeuralModel } from "./choice.js";
import { isOpen, type Prose, unreadProse } from "./unread.js";

/** What an interruption loses at most: a few seconds' work. */
const PARAGRAPHS_PER_WRITE = 200;

/** Adds a network to what the rules saw in a source. Gives the ids of the edges that they had not. */
async function keep(
  draft: Draft,
  { record, content }: Prose,
  network: Network,
  force?: boolean,
): Promise<string[]> {
  const { kind, id } = record;
  const known = await draft.current<SourceRecord>(kind, id);
  // Another process may have read it meanwhile.
  if (!isOpen(known, force)) return [];
  const earlier = inferredBy(known);
  const ruled = Object.fromEntries(
    Object.entries(known?.saw ?? {}).filter(([seen]) => !earlier.includes(seen)),
  );
  const inferred = (await draft.network(network)).filter((seen) => !ruled[seen]).sort();
  if (known?.model === NEURAL_MODEL && inferred.join() === earlier.toSorted().join()) return [];

  if (!known) draft.add(record);
  const listed = inferred.length > 0 || known?.inferred ? inferred : undefined;
  await draft.edit<SourceRecord>(kind, id, { model: NEURAL_MODEL, inferred: listed }, 0);
  // A note's revision belongs to the edits of its text, so it moves on only to take something back.
  const stays = record.type === "note" && earlier.length === 0;
  const next: SourceRecord["rev"] = [
    (known?.rev?.[0] ?? 0) + 1,
    revisionHash({ content, model: NEURAL_MODEL }),
  ];
  const saw = { ...ruled, ...Object.fromEntries(inferred.map((seen) => [seen, 1])) };
  draft.add({ kind, id, rev: stays ? known?.rev : next, saw });
  const edges = await Promise.all(inferred.map((seen) => draft.current("edge", seen)));
  return edges.flatMap((edge) => edge?.id ?? []);
}

/** Has the neural tier read what no model has, and gives how many edges it inferred. With nothing to read, it loads nothing. */
export async function neuralPass(ws: Workspace, selection: Selection): Promise<number> {
  const unread = await unreadProse(ws, selection);
  const model = unread.length > 0 && (await openNeuralModel(ws));
  if (!model) return 0;
  const edges = new Set<string>();
  const read = new Map<Prose, Network>();
  let paragraphs = 0;
  for (const [at, prose] of unread.entries()) {
    read.set(prose, await sourceNetwork(model, prose.paragraphs, prose.deliberate));
    paragraphs += prose.paragraphs.length;
    if (paragraphs >= PARAGRAPHS_PER_WRITE || at === unread.length - 1) {
      await ws.write(async (draft) => {
        for (const [each, network] of read)
          for (const id of await keep(draft, each, network, selection.force)) edges.add(id);
      });
      read.clear();
      paragraphs = 0;
    }
    ws.report.progress("Reading with the neural extractor", at + 1, unread.length);
  }
  return edges.size;
}
