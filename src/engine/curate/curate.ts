import { UserError } from "../../errors.js";
import { oneLine } from "../../graph/ids.js";
import type { ItemRecord } from "../../graph/records.js";
import { type Item, isOutdated, isShown } from "../../graph/standing.js";
import type { Draft } from "../draft/draft.js";
import { findItem } from "../draft/lookup.js";
import { authorOf, checkCategory, checkText, witness } from "../draft/note.js";
import { type RestsOn, refuseChanged } from "../draft/seen.js";
import { redacted } from "../workspace/redaction.js";
import type { Workspace } from "../workspace/workspace.js";
import { TypedPaths } from "./typed-paths.js";

export interface Curated {
  id: string;
  /** The item as it is now. */
  item: Item;
  /** The inbox file to commit; absent if the item was already so. */
  file?: string;
}

export interface ItemChanges extends RestsOn {
  text?: string;
  category?: string;
  /** These replace its paths, and must exist. */
  paths?: string[];
  pinned?: boolean;
}

export async function curate(
  ws: Workspace,
  prefix: string,
  { seen }: RestsOn,
  change: (draft: Draft, item: Item) => Promise<unknown>,
): Promise<Curated> {
  const { result: id, file } = await ws.write(async (draft) => {
    const item = await findItem(draft.graph, prefix);
    await refuseChanged(draft.graph, seen);
    await change(draft, item);
    return item.id;
  });
  return { id, item: await findItem((await ws.read()).graph, id), file };
}

/** @param agent The agent that makes the change, whose new wording no person has accepted. */
export async function edit(
  ws: Workspace,
  prefix: string,
  { seen, ...changes }: ItemChanges,
  agent?: string,
): Promise<Curated> {
  if (Object.values(changes).every((value) => value === undefined)) {
    throw new UserError(
      "There is nothing to change.",
      "Give a new text, category or paths, or pin the item.",
    );
  }
  if (changes.text !== undefined) checkText(changes.text);
  const typed = changes.paths && (await new TypedPaths(ws).resolve(changes.paths, true));
  const places = typed?.places;
  const fields = {
    text: changes.text && oneLine((await redacted(ws, [changes.text], () => "the text"))[0] as string),
    category: checkCategory(changes.category),
    paths: typed?.paths,
    pinned: changes.pinned,
    // The verdict was about the old paths.
    stale: changes.paths && false,
  };
  return curate(ws, prefix, { seen }, async (draft, item) => {
    const time = ws.now();
    const globs = typed?.globs.length || item.globs ? typed?.globs : undefined;
    await draft.edit<ItemRecord>("item", item.id, { ...fields, globs }, time);
    if (agent && fields.text && fields.text !== item.text)
      await draft.edit<ItemRecord>("item", item.id, { accepted: false }, time);
    if (places || fields.text)
      await (await import("../verify/retake.js")).afterEdit(ws, draft, item, places, time);
  });
}

/** Hides an item for good: observing it again does not revive it, only `restore` does. */
export function forget(ws: Workspace, prefix: string, restsOn: RestsOn = {}): Promise<Curated> {
  return curate(ws, prefix, restsOn, (draft, { id }) =>
    draft.edit<ItemRecord>("item", id, { forgotten: true }, ws.now()),
  );
}

export interface Restored extends Curated {
  /** What had superseded it, if that is still shown. `conflicts` lists the two. */
  conflictsWith?: Item;
}

/** Shows an item again, whatever hid it. */
export async function restore(ws: Workspace, prefix: string): Promise<Restored> {
  const author = await authorOf(ws);
  let successor: Item | undefined;
  const restored = await curate(ws, prefix, {}, async (draft, { id, text, status, observations }) => {
    if (isShown(status)) return;
    const time = ws.now();
    const { superseded } = (await draft.current("item", id)) as ItemRecord;
    successor = typeof superseded === "string" ? await draft.graph.item(superseded) : undefined;
    if (successor) await undismiss(draft, id, successor.id, time);
    await draft.edit<ItemRecord>("item", id, { forgotten: false, superseded: false, merged: false }, time);
    // A mined item whose code or source is gone stays hidden unless a person stands behind it.
    const unfounded = observations === 0 || isOutdated((await draft.current("item", id)) as ItemRecord);
    if (unfounded) await witness(draft, { author, text, time, once: true }, [id]);
  });
  return successor && isShown(successor.status) ? { ...restored, conflictsWith: successor } : restored;
}

/** Superseding one with the other has overruled any earlier judgement that both hold. */
async function undismiss(draft: Draft, a: string, b: string, time: number): Promise<void> {
  const [id, other] = [a, b].sort() as [string, string];
  const distinct = (await draft.current<ItemRecord>("item", id))?.distinct;
  if (distinct?.includes(other))
    await draft.edit<ItemRecord>("item", id, { distinct: distinct.filter((each) => each !== other) }, time);
}
