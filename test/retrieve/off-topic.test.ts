import { expect, test } from "vitest";
import { closest } from "../../src/page/search.js";
import { ask, itemsOf, WITH_MODEL } from "../support/ask.js";
import { Repo } from "../support/repo.js";

const LOGS = "Logs are kept for 30 days, because the auditors ask for a month.";
const COOKIE = "Call `clearCookie` before a redirect, or the browser keeps the session.";
const JOBS = "任务队列存放在数据库里。";
const FACTS = [LOGS, COOKIE, JOBS, "The retry policy gives up after three tries, since the bank bans more."];
const EVERYDAY = ["vacation days", "How many vacation days do we get?"];
/** The model finds this one near the retry policy. */
const ONE_WORD = "What does the dental insurance policy cover?";
const ON_TOPIC = [
  ["for how many days do we keep a log?", LOGS],
  ["clearing the cookies", COOKIE],
  ["队列", JOBS],
];

test.each([
  [{}, [...EVERYDAY, ONE_WORD]],
  [WITH_MODEL, EVERYDAY],
])("a chance word in common is no answer (%j)", async (workspace, offTopic) => {
  const repo = await Repo.adopted(...FACTS);
  for (const question of offTopic)
    expect((await ask(repo, question, {}, workspace)).prompt, question).toBe("");
  for (const [question, fact] of ON_TOPIC)
    expect(itemsOf(await ask(repo, question, {}, workspace))[0]).toBe(fact);
});

test("the offline page draws the same line", () => {
  const nodes = FACTS.map((label) => ({ kind: "item", label, paths: [] }));
  for (const question of [...EVERYDAY, ONE_WORD]) expect(closest(nodes, question, 5), question).toEqual([]);
  for (const [question, fact] of ON_TOPIC) expect(closest(nodes, question, 5)[0].label).toBe(fact);
});
