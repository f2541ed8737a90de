import { UserError } from "../../errors.js";
import { stored } from "../../evidence/evidence.js";
import { valueJson } from "../../graph/canonical.js";
import type { ItemRecord } from "../../graph/records.js";
import { findItem } from "../draft/lookup.js";
import { takeBack } from "../ingest/documents/upkeep.js";
import type { Workspace } from "../workspace/workspace.js";
import { confirm } from "./confirm.js";
import { type Curated, curate, edit, forget, type ItemChanges } from "./curate.js";
import { accept } from "./review.js";

export interface ReviewAnswer extends Omit<ItemChanges, "pinned"> {
  /** All but `drop` accept the item. */
  answer: "accept" | "confirm" | "edit" | "drop";
  /** As for `confirm`. */
  strict?: boolean;
}

/** What an answer changed. */
export interface Reversal {
  before: ItemRecord;
  after: ItemRecord;
  /** The ids of the notes with which it vouched for the item. */
  notes: string[];
}

/** The fields that an answer can set, each with the value that stands for its absence. */
const FIELDS = {
  accepted: false,
  forgotten: false,
  stale: false,
  broken: false,
  evidence: false,
  text: undefined,
  category: undefined,
  paths: [],
  globs: [],
};

/** Carries out a person's answer to one item of the review queue. */
export function answerReview(
  ws: Workspace,
  prefix: string,
  { answer, strict, seen, ...changes }: ReviewAnswer,
): Promise<Curated & { reversal: Reversal }> {
  if (answer !== "edit" && Object.values(changes).some((value) => value !== undefined))
    throw new UserError(
      `The answer ${answer} changes no text, category or path.`,
      "Answer with edit for that.",
    );
  return ws.locked(async () => {
    const { graph } = await ws.read();
    const { id } = await findItem(graph, prefix);
    const [before, observers] = [await graph.record("item", id), await graph.observers(id)];
    if (answer === "edit") await edit(ws, id, { ...changes, seen });
    if (answer === "confirm") await confirm(ws, id, { strict, seen });
    if (answer === "drop") await forget(ws, id, { seen });
    else await accept(ws, [id], answer === "accept" ? seen : []);
    const now = (await ws.read()).graph;
    const notes = (await now.observers(id)).filter((each) => !observers.includes(each));
    const reversal = { before, after: await now.record("item", id), notes } as Reversal;
    return { id, item: await findItem(now, id), reversal };
  });
}

/** Writes back what an answer changed, unless something else has changed that since. */
export function undoReview(ws: Workspace, { before, after, notes }: Reversal): Promise<Curated> {
  return curate(ws, before.id, {}, async (draft, { id }) => {
    const current = async (): Promise<ItemRecord> => (await draft.current("item", id)) as ItemRecord;
    const differs = (record: ItemRecord, field: string): boolean =>
      valueJson(record[field] || false) !== valueJson(after[field] || false);
    const changed = Object.entries(FIELDS).filter(([field]) => differs(before, field));
    const now = await current();
    if (changed.some(([field]) => differs(now, field)))
      throw new UserError(
        "The item has changed since that answer, which is left as it is.",
        "Edit the item.",
      );
    const time = ws.now();
    const fields = Object.fromEntries(changed.map(([field, absent]) => [field, before[field] ?? absent]));
    await draft.edit<ItemRecord>("item", id, fields, time);
    // Evidence names the version of the text that it was taken for, and the old words are a new version.
    if (fields.text && before.evidence)
      await draft.edit<ItemRecord>("item", id, { evidence: stored(before.evidence, await current()) }, time);
    for (const note of notes) await takeBack(draft, note);
  });
}
