import { type CountTokens, packVocabulary, tokenCounter } from "../../retrieve/tokens.js";
import type { Workspace } from "../workspace/workspace.js";

let vocabulary: Uint8Array | undefined;

/** An upper estimate of a text's tokens. The first call on a replica takes 0.1 s, and later ones a millisecond. */
export async function tokenCounterOf(ws?: Workspace): Promise<CountTokens> {
  if (!vocabulary) {
    const replica = ws?.replica;
    const kept = replica?.vocabulary();
    vocabulary = kept ?? (await packVocabulary());
    if (!kept) replica?.keepVocabulary(vocabulary);
  }
  return tokenCounter(vocabulary);
}
