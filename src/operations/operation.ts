import type { Workspace } from "../engine/workspace/workspace.js";

type Handler<Input extends unknown[], Result, On> = (on: On, ...input: Input) => Promise<Result>;

export interface Operation<Input extends unknown[], Result, On = Workspace>
  extends Handler<Input, Result, On> {
  /** Loads the handler without running it. */
  load(): Promise<unknown>;
}

/** An operation takes its input and result types from its handler, whose code is loaded at the first call. */
export function operation<Input extends unknown[], Result, On = Workspace>(
  load: () => Promise<Handler<Input, Result, On>>,
): Operation<Input, Result, On> {
  const run: Handler<Input, Result, On> = async (on, ...input) => (await load())(on, ...input);
  return Object.assign(run, { load });
}
