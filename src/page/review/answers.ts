import type { ReviewAnswer } from "../../engine/curate/review-answers.js";
import type { Item } from "../../graph/standing.js";
import { type Problem, request } from "../api.js";
import { routeOf } from "../fact-writes.js";
import { Held } from "../held.js";
import { seenOf } from "../seen.js";

export type Answer = ReviewAnswer["answer"];

export interface Given {
  item: Item;
  answer: Answer;
  /** Its place among this tab's writes. */
  number: number;
  /** Whether the item is out of the queue. */
  gone: boolean;
  /** The server's token, once it has saved the answer. */
  undo?: string;
}

export interface Walk {
  /** The answers that can be undone, the oldest first. */
  given: Given[];
  /** How many writes have been asked for, and how many have ended. */
  sent: number;
  ended: number;
  /** The number of the last write that was an undo. */
  undone: number;
}

/** It outlives the screen, so that someone can look at the code and come back to undo. */
export const walk = new Held<Walk>({ given: [], sent: 0, ended: 0, undone: 0 });

let turn: Promise<unknown> = Promise.resolve();

addEventListener("beforeunload", (event) => {
  if (walk.value.sent > walk.value.ended) event.preventDefault();
});

function update(changes: Partial<Walk>): void {
  walk.set({ ...walk.value, ...changes });
}

/** Keys come faster than writes, which go one at a time and in order. */
function inTurn<T>(write: () => Promise<T>): Promise<T> {
  const number = walk.value.sent + 1;
  const result = turn.then(write).finally(() => update({ ended: number }));
  turn = result.catch(() => undefined);
  update({ sent: number });
  return result;
}

/** Reads once the writes so far have ended, and says how many that were. */
export async function afterWrites<T>(read: () => Promise<T>): Promise<T & { reflects: number }> {
  const reflects = walk.value.sent;
  await turn;
  return { ...(await read()), reflects };
}

/** Accepting and dropping seldom fail, so their item leaves the queue at once. Gives what to tell the person. */
export function give(item: Item, answer: Answer, more: object = {}): Promise<string[]> {
  const gone = answer === "accept" || answer === "drop";
  const given: Given = { item, answer, number: walk.value.sent + 1, gone };
  update({ given: [...walk.value.given, given] });
  return inTurn(async () => {
    type Answered = { item: Item; undo: string; warnings?: string[] };
    const body = { answer, seen: seenOf(item), ...more };
    const saved = await request<Answered>(`${routeOf(item)}/review`, body).catch((problem: Problem) => {
      update({ given: walk.value.given.filter((each) => each !== given) });
      throw problem;
    });
    Object.assign(given, { undo: saved.undo, gone: saved.item.status !== "stale" });
    return [...(given.gone ? [] : ["It is still stale: confirm it if it holds."]), ...(saved.warnings ?? [])];
  });
}

/** Takes back the last answer, also one that is still on its way. */
export function undoLast(): Promise<unknown> {
  const { given, sent } = walk.value;
  const last = given.at(-1);
  if (!last) return Promise.resolve();
  update({ given: given.slice(0, -1), undone: sent + 1 });
  return inTurn(async () => last.undo && request("review/undo", { undo: last.undo }));
}
