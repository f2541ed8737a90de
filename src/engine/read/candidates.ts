import { UserError } from "../../errors.js";
import type { ReplicaReader } from "../../replica/reader.js";
import type { SearchFilter } from "../../replica/search.js";
import type { Bundle, Entry, Strategy } from "../../retrieve/bundle.js";
import { entriesOf } from "../../retrieve/entries.js";
import type { Meaning } from "../../retrieve/match.js";
import type { Limits } from "../../retrieve/pack.js";
import { rank } from "../../retrieve/rank.js";
import { rerank } from "../../retrieve/rerank.js";
import { Search } from "../../retrieve/search.js";
import { warningFor } from "../../retrieve/validity.js";
import { queryTerms } from "../../text/search-terms.js";
import type { Workspace } from "../workspace/workspace.js";

/** A whole task can be the question. Only its start is searched for, and a longer one is a file sent by mistake. */
const SEARCHED_CHARACTERS = 4000;
const MAX_CHARACTERS = 1_000_000;
/** The reranker reads a question and a text in 256 tokens, so a longer question leaves too little of the text. */
const RERANKED_CHARACTERS = 400;

type Asker = Pick<Workspace, "settings" | "plugins" | "report" | "warnOnce" | "now" | "git">;

export interface Request {
  question: string;
  strategy: Strategy;
  filter: SearchFilter;
  limits: Limits;
  quick: boolean;
  /** Only the order is wanted, and no warnings. */
  orderOnly?: true;
}

export type Findings = Pick<Bundle, "strategy" | "coverage"> & { entries: Entry[] };

/** All that could go in the answer, from any reader. */
export async function candidates(
  ws: Asker,
  reader: ReplicaReader,
  request: Request,
  meaning?: Meaning,
): Promise<Entry[]> {
  const { question, filter, limits } = request;
  const search = await Search.open(reader.search, filter);
  const strategy = request.strategy === "semantic" && !meaning ? "keyword" : request.strategy;
  const wanted = Math.max(limits.maxNodes, limits.maxChunks);
  const ranking = await rank(search, question, {
    strategy,
    meaning,
    wanted,
    relations: ws.settings.relationTypes,
  });
  if (!ranking) return [];
  let entries = await entriesOf(search, ranking, question, filter.asOf ? Date.parse(filter.asOf) : ws.now());
  if (filter.asOf || filter.since || filter.until)
    entries = await (await import("./query-dates.js")).withinDates(ws, reader.history, entries, filter);
  if (meaning && ranking.unsure && question.length <= RERANKED_CHARACTERS)
    await rerank(question, entries, async () => (await import("./reranking.js")).rerankerOf(ws));
  if (request.orderOnly) return entries;
  const items = entries.filter((entry) => entry.kind === "item").filter(({ history }) => !history);
  const precedence = ({ tier, score }: Entry): number => score + Number(tier === "pinned");
  for (const entry of items.sort((a, b) => precedence(b) - precedence(a)).slice(0, limits.maxNodes * 2))
    entry.warning = await warningFor(reader.search, entry.item);
  return entries;
}

export function checkQuestion(text: string): string {
  if (!text.trim())
    throw new UserError("The question is empty.", 'Ask one, such as "why do tokens expire?".');
  if (text.length > MAX_CHARACTERS)
    throw new UserError("The question is longer than the limit of 1 MB.", "Ask it in a sentence or two.");
  return text.trim().slice(0, SEARCHED_CHARACTERS);
}

/** The words by which a long passage is cut to what answers the question. */
export function wordsOf(question: string): string[] {
  return queryTerms(question).map((term) => term.replace(/["*]/g, ""));
}
