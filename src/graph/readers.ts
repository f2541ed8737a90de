// Who made a source's current reading. A language model outranks the neural tier, which only adds to the rules.
import type { SourceRecord } from "./records.js";

/** The neural tier as a source's `model`, with the edition of its weights. */
export const NEURAL_MODEL = "neural:1";

export function isNeural(model: string | undefined): boolean {
  return /^neural:\d+$/.test(model ?? "");
}

/** Whether a language model, an agent or a plug-in read it, so that its items are no longer the rules' to change. */
export function isModelRead(source: Pick<SourceRecord, "model"> | undefined): boolean {
  return Boolean(source?.model) && !isNeural(source?.model);
}

/** The ids that a source observes only because the neural tier inferred them. */
export function inferredBy(source: SourceRecord | undefined): string[] {
  return isNeural(source?.model) ? (source?.inferred ?? []).filter((id) => source?.saw?.[id]) : [];
}
