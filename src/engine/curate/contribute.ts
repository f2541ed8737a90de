import { compareStatements } from "../../duplicates/compare.js";
import { tokensOf } from "../../duplicates/statement.js";
import { UserError } from "../../errors.js";
import { guessCategory } from "../../extract/category.js";
import { findEntities } from "../../extract/entities.js";
import { itemId, itemIds, oneLine } from "../../graph/ids.js";
import type { Category, ItemRecord } from "../../graph/records.js";
import type { Draft } from "../draft/draft.js";
import { findItem } from "../draft/lookup.js";
import { authorOf, checkCategory, checkText, isoTime, witness } from "../draft/note.js";
import { type RestsOn, refuseChanged } from "../draft/seen.js";
import { WorkTreeEvidence } from "../verify/places.js";
import { redacted } from "../workspace/redaction.js";
import type { Workspace } from "../workspace/workspace.js";
import { type Conflicting, conflictsOf, findLikenesses, keepApart, paraphraseOf } from "./likeness.js";
import { TypedPaths, type TypedPlaces } from "./typed-paths.js";

export interface Note extends RestsOn {
  text: string;
  /** Files or folders. `FILE:LINE`, `FILE:A-B` and `FILE#symbol` tie it to that code. */
  paths?: string[];
  category?: string;
  /** The id, or a unique prefix of it, of the item that this one replaces. */
  supersedes?: string;
  /** Store it as an item of its own even if it reads as a paraphrase. */
  distinct?: boolean;
  /** Refuses a path that does not exist, where it would only warn. */
  strict?: boolean;
}

export interface Contribution {
  id: string;
  /**
   * `forgotten` and `superseded` mean that the twin was counted but stays hidden. With `corrected` and `purged`
   * nothing is stored: someone has changed what that very text says, or erased it.
   */
  outcome: "added" | "reinforced" | "forgotten" | "superseded" | "corrected" | "purged";
  /** The twin's text, if it differs only in the capitals of its prose, which ids ignore. */
  spelling?: string;
  /** The twin's text, if the item that had this very text was reworded or merged since. */
  wording?: string;
  /** What a corrected item says now. */
  correction?: string;
  /** The twin's text, if the note was a paraphrase of it. The note's own wording is not stored. */
  paraphrases?: string;
  /** The items that are much like the new one but say something else. Both are kept. */
  conflicts?: Conflicting[];
}

export interface Contributed {
  items: Contribution[];
  /** The inbox file to commit. */
  file?: string;
}

/** Retires `oldId` in favour of `item`, and gives the id of the edge that says so. */
export async function supersede(
  draft: Draft,
  item: ItemRecord,
  oldId: string,
  time: number,
): Promise<string> {
  if (oldId === item.id)
    throw new UserError(`Item ${oldId} cannot supersede itself.`, "Word the new fact differently.");
  if (item.purged) throw new UserError("That text was purged.", "Word the new fact differently.");
  if (item.forgotten) {
    throw new UserError(
      `That text is item ${item.id}, which was forgotten.`,
      `Run \`context-graph restore ${item.id}\` first.`,
    );
  }
  // A team can return to an earlier decision.
  await draft.edit<ItemRecord>("item", item.id, { superseded: false }, time);
  const old = await draft.current<ItemRecord>("item", oldId);
  const until = (old?.superseded && old.until) || isoTime(time);
  await draft.edit<ItemRecord>("item", oldId, { superseded: item.id, until }, time);
  return draft.edge(item.id, "supersedes", oldId);
}

/** A text keeps its item's id after an edit, but must not count in favour of what the item was corrected to. */
function refusalOf(twin: ItemRecord | undefined, text: string): Contribution | undefined {
  if (twin?.purged) return { id: twin.id, outcome: "purged" };
  if (!twin?.text || !itemIds(text).includes(twin.id) || itemId(twin.text) === itemId(text)) return undefined;
  const differs = compareStatements(tokensOf(twin.text), tokensOf(text)).length > 0;
  return differs && !twin.forgotten
    ? { id: twin.id, outcome: "corrected", correction: twin.text }
    : undefined;
}

/** What replaces an item is stored as it was typed, and not as someone has reworded it. */
function refuseReworded(twin: ItemRecord | undefined, text: string): void {
  if (!twin?.text || itemId(twin.text) === itemId(text)) return;
  throw new UserError(
    `That text is item ${twin.id}, which now says: ${twin.text}`,
    "Nothing was stored. Give that wording, edit that item, or word the new fact differently.",
  );
}

/** How the stored text differs from what was typed, if it does. */
function otherWording(
  { text: stored }: ItemRecord,
  text: string,
  paraphrased: boolean,
): Partial<Contribution> {
  if (!stored || stored === oneLine(text)) return {};
  if (paraphrased) return { paraphrases: stored };
  return itemId(stored) === itemId(text) ? { spelling: stored } : { wording: stored };
}

/** Stores each note as written, as one item, or reinforces its twin. All are stored in one write, or none. */
export async function contribute(
  ws: Workspace,
  notes: readonly Note[],
  agent?: string,
): Promise<Contributed> {
  const typedPaths = new TypedPaths(ws);
  const checked: (Omit<Note, "category"> & TypedPlaces & { category?: Category })[] = [];
  for (const note of notes) {
    checkText(note.text);
    const typed = await typedPaths.resolve(note.paths ?? [], note.strict ?? false);
    checked.push({ ...note, ...typed, category: checkCategory(note.category) });
  }
  const nameOf = (at: number): string => (notes.length > 1 ? `note ${at + 1}` : "the note");
  const texts = await redacted(
    ws,
    notes.map(({ text }) => text),
    nameOf,
  );
  const author = await authorOf(ws, agent && (await redacted(ws, [agent], () => "the agent's name"))[0]);
  const likenesses = await findLikenesses(
    ws,
    checked.map(({ paths }, at) => ({ text: texts[at] as string, paths })),
  );
  const workTree = new WorkTreeEvidence(ws);
  const { result: items, file } = await ws.write(async (draft) => {
    const time = ws.now();
    const items: Contribution[] = [];
    for (const [at, { places, paths, globs, category, supersedes, ...note }] of checked.entries()) {
      await refuseChanged(draft.graph, note.seen);
      const text = texts[at] as string;
      const old = supersedes ? await findItem(draft.graph, supersedes) : undefined;
      if (old) refuseReworded(await draft.twinOf(text), text);
      const refusal = old ? undefined : refusalOf(await draft.twinOf(text), text);
      if (refusal) {
        items.push(refusal);
        continue;
      }
      const before = draft.added.size;
      const alike = (likenesses[at] ?? []).filter(({ id }) => id !== old?.id);
      const twin = await paraphraseOf(draft, text, alike);
      const paraphrased = note.distinct || old ? undefined : twin;
      const inherits = !paths.length && !globs.length;
      if (old && inherits) await typedPaths.checkExisting(old.paths, false);
      const found = {
        text,
        category: category ?? old?.category ?? guessCategory(text),
        paths: inherits ? (old?.paths ?? []) : paths,
        globs: inherits ? old?.globs : globs,
      };
      const item = await draft.item(found, paraphrased);
      await workTree.anchor(draft, item, places, time);
      if (twin && note.distinct) await keepApart(draft, item.id, twin.id);
      else if (twin && old)
        ws.report.warn(`Both are kept, but item ${twin.id} says much the same: ${twin.text}`);
      const added = draft.added.size > before;
      const conflicts = added ? await conflictsOf(draft, item.id, alike) : [];
      if (category && !added) await draft.edit<ItemRecord>("item", item.id, { category }, time);
      const seen = [item.id, ...(await draft.network(findEntities(text)))];
      if (old) seen.push(await supersede(draft, item, old.id, time));
      await witness(draft, { author, text, time }, seen);
      const hidden = item.forgotten ? "forgotten" : item.superseded && !old && "superseded";
      items.push({
        id: item.id,
        outcome: hidden || (added ? "added" : "reinforced"),
        ...otherWording(item, text, Boolean(paraphrased)),
        ...(conflicts.length > 0 && { conflicts }),
      });
      ws.report.progress("Storing notes", at + 1, notes.length);
    }
    return items;
  });
  return { items, file };
}
