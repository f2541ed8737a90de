import { UserError } from "../../errors.js";
import { statedValue } from "../../evidence/statement.js";
import type { Evidence, ItemRecord } from "../../graph/records.js";
import type { Item } from "../../graph/standing.js";
import { authorOf, witness } from "../draft/note.js";
import type { RestsOn } from "../draft/seen.js";
import { retake } from "../verify/retake.js";
import { existsInProject } from "../workspace/project-paths.js";
import type { Workspace } from "../workspace/workspace.js";
import { type Curated, curate } from "./curate.js";
import { TypedPaths } from "./typed-paths.js";

export interface ConfirmOptions extends RestsOn {
  /** These replace its paths, for code that has moved. Each may name lines or a symbol. */
  paths?: string[];
  /** The agent that has checked it. */
  agent?: string;
  /** Refuses, where it would only warn, if the text states a value that the code no longer has. */
  strict?: boolean;
}

export function refuseHidden({ id, status }: Item): void {
  if (status === "forgotten" || status === "superseded")
    throw new UserError(`Item ${id} is ${status}.`, `Run \`context-graph restore ${id}\` first.`);
}

/** A sentence for each value that the text states and the code no longer has. */
function oldValues(text: string, old: Evidence, fresh: Evidence): string[] {
  const states = (value: string): unknown => statedValue(text, { value, plain: true });
  return Object.entries(fresh.values ?? {}).flatMap(([name, value]) => {
    const was = old.values?.[name];
    return was && states(was) && !states(value) ? `Its text gives ${was}, and \`${name}\` is ${value}.` : [];
  });
}

/** Records that an item holds for the code as it is today, and takes its evidence anew. */
export async function confirm(ws: Workspace, prefix: string, options: ConfirmOptions = {}): Promise<Curated> {
  const { places, ...typed } = await new TypedPaths(ws).resolve(options.paths ?? [], true);
  const author = await authorOf(ws, options.agent);
  return curate(ws, prefix, options, async (draft, item) => {
    refuseHidden(item);
    const { id, text } = item;
    const paths = options.paths?.length ? typed.paths : item.paths;
    if (paths.length && !paths.some((path) => existsInProject(ws, path))) {
      throw new UserError(
        `${paths.join(", ")} ${paths.length > 1 ? "are" : "is"} not here, so there is no code to confirm it by.`,
        `Name its code with \`--path FILE:LINE\`, or run \`context-graph forget ${id}\`.`,
      );
    }
    const globs = typed.globs.length ? typed.globs : undefined;
    const time = ws.now();
    const old = (await draft.current<ItemRecord>("item", id))?.evidence || {};
    await draft.edit<ItemRecord>("item", id, { paths, globs }, time);
    const outdated = oldValues(text, old, await retake(ws, draft, id, places, time)).join(" ");
    const mend = `\`context-graph edit ${id} --text TEXT\` mends that.`;
    if (outdated && options.strict) throw new UserError(outdated, mend);
    if (outdated) ws.report.warn(`${outdated} ${mend}`);
    // A mined item that someone stands behind is shown as stale when its code next changes, and not hidden.
    const vouched = item.sources.some(({ kind }) => kind === "note");
    if (!vouched) await witness(draft, { author, text, time, once: true }, [id]);
  });
}
