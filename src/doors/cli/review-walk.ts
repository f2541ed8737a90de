import type { ReviewQueue } from "../../engine/curate/review.js";
import { counted } from "../../engine/workspace/reporter.js";
import type { Workspace } from "../../engine/workspace/workspace.js";
import { ChangedError, UserError } from "../../errors.js";
import type { Item } from "../../graph/standing.js";
import { operations } from "../../operations/table.js";
import type { Lines } from "./base.js";
import { fromHere, itemLines } from "./lines/item.js";
import { ask, printable } from "./terminal.js";

type Choice = "keep" | "confirm" | "edit" | "drop" | "skip" | "quit";

const FOR_WAITING: Choice[] = ["keep", "edit", "drop", "skip", "quit"];
const FOR_STALE: Choice[] = ["confirm", "edit", "drop", "skip", "quit"];
const ANSWERS = { keep: "accept", confirm: "confirm", edit: "edit", drop: "drop" } as const;
const DONE = { keep: "kept", confirm: "confirmed", edit: "edited", drop: "dropped", skip: "skipped" };

function say(text: string): void {
  process.stderr.write(`${printable(text)}\n`);
}

async function choose(choices: readonly Choice[]): Promise<Choice> {
  const menu = choices.map((choice) => `[${choice[0]}]${choice.slice(1)}`).join(", ");
  for (;;) {
    const answer = (await ask(`${menu}? `))?.toLowerCase() ?? "quit";
    const chosen = answer && choices.find((choice) => choice.startsWith(answer));
    if (chosen) return chosen;
  }
}

/** Gives false if the person thought better of it. */
async function carryOut(
  ws: Workspace,
  { id, text, status }: Item,
  choice: keyof typeof ANSWERS,
): Promise<boolean> {
  const edited = choice === "edit" ? await ask("Text: ", printable(text)) : undefined;
  if (choice === "edit" && !edited) return false;
  await operations.answerReview(ws, id, {
    answer: ANSWERS[choice],
    text: edited,
    seen: [{ id, text, status }],
  });
  return true;
}

async function decide(ws: Workspace, item: Item): Promise<Choice> {
  for (;;) {
    const choice = await choose(item.status === "stale" ? FOR_STALE : FOR_WAITING);
    try {
      if (choice === "skip" || choice === "quit" || (await carryOut(ws, item, choice))) return choice;
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      say(`${error.message} ${error.hint}`);
      if (error instanceof ChangedError) return decide(ws, error.current as Item);
    }
  }
}

/** Asks about each item in turn, and tells what was done. Every answer is written at once, so a later walk resumes. */
export async function walk(ws: Workspace, { stale, waiting }: ReviewQueue): Promise<Lines> {
  const items = [...stale, ...waiting];
  const outcomes: string[] = [];
  for (const [at, item] of items.entries()) {
    say(`\n${at + 1} of ${items.length}\n${itemLines(item)}`);
    const choice = await decide(ws, item);
    if (choice === "quit") break;
    outcomes.push(DONE[choice]);
  }
  const count = (outcome: string): number => outcomes.filter((each) => each === outcome).length;
  const tally = Object.values(DONE).flatMap((outcome) =>
    count(outcome) ? `${count(outcome)} ${outcome}` : [],
  );
  const decided = outcomes.length - count(DONE.skip);
  return [
    tally.length > 0 && `\n${tally.join(", ")}.`,
    decided < items.length &&
      `${counted(items.length - decided, "item")} left: \`context-graph review\` goes on.`,
    count(DONE.drop) > 0 && "`context-graph restore ID` brings back a dropped one.",
    decided > 0 &&
      `Run \`context-graph sync\` to publish, or commit ${fromHere(ws, ws.store.path("inbox"))} with your work.`,
  ];
}

/** Walks the queue if there is one and the person wants to. */
export async function offerWalk(ws: Workspace): Promise<Lines> {
  const queue = await operations.reviewQueue(ws);
  const size = queue.stale.length + queue.waiting.length;
  const answer = size
    ? await ask(`\nReview ${counted(size, "item")} now? You can stop at any time. [y/N] `)
    : "";
  return /^y/i.test(answer ?? "") ? walk(ws, queue) : [];
}
