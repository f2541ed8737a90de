import { DECISION } from "./decision.js";
import type { Repo } from "./repo.js";

export const POOL = "api/store/pool.ts";
export const REASON =
  "Reused sockets hang behind the proxy, because it drops idle connections without a reset.";

const pool = (option: string) =>
  `export function openPool(host) {\n  return connect(host, {\n    timeout: 5000,\n${option}  });\n}\n`;
/** The file as it was before the lesson, and as a change that undoes it leaves it. */
export const MISTAKE = pool("");

/** Commits a fix to the pool, with its reason, and gives the commit. */
export function teachLesson(repo: Repo) {
  repo.commit("Open a pool", { [POOL]: MISTAKE });
  return repo.commit(`Fix hangs by not reusing sockets\n\n${REASON}`, {
    [POOL]: pool("    reuseSockets: false,\n    maxIdleSockets: 0,\n"),
  });
}

export const TOTAL = "api/orders/total.ts";

/** Commits a decision that `sync` mines as an item about cents, and gives the commit. */
export function decide(repo: Repo) {
  return repo.commit(DECISION, {
    [TOTAL]: "export const totalCents = (lines) => sumIntegers(lines.map(priceInCents));\n",
  });
}
