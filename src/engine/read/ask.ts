import type { UserError } from "../../errors.js";
import type { CitedSentence } from "../../extract/model/cited-answer.js";
import { oneLine } from "../../graph/ids.js";
import type { Citation } from "../../graph/standing.js";
import { ModelFailure } from "../../models/language-model.js";
import { shortCitation } from "../../views/bullet.js";
import { chooseModel } from "../ingest/model/choice.js";
import { redacted } from "../workspace/redaction.js";
import { counted } from "../workspace/reporter.js";
import type { Workspace } from "../workspace/workspace.js";
import { type Bundle, query } from "./query.js";

/** An item or a passage that an answer rests on. */
export interface Cited {
  /** What stands in brackets in the answer. */
  number: number;
  text: string;
  /** The item's id. A passage has none. */
  id?: string;
  sources: Citation[];
}

export interface Asked {
  question: string;
  /** Absent when no model wrote one. The citations are then the best facts. */
  answer?: string;
  citations: Cited[];
  /** The model that was asked, if one was. */
  model?: string;
  /** Why the model that is set up gave no answer. */
  failure?: { message: string; hint?: string };
}

type Fact = Omit<Cited, "number">;

/** How many facts stand in for an answer. */
const BEST = 5;

function factsOf({ nodes, chunks }: Bundle): Fact[] {
  const items = nodes.flatMap((node) =>
    "category" in node ? [{ id: node.id, text: node.text, sources: node.sources }] : [],
  );
  const standing = chunks.filter(({ history }) => !history);
  return [...items, ...standing.map(({ text, source }) => ({ text: oneLine(text), sources: [source] }))];
}

/** Numbers the facts in the order in which they are first cited, and leaves out the others. */
function compose(sentences: CitedSentence[], facts: Fact[]): Pick<Asked, "answer" | "citations"> {
  const used = [...new Set(sentences.flatMap(({ cites }) => cites))];
  const marks = (cites: number[]): string =>
    used.map((cited, at) => (cites.includes(cited) ? `[${at + 1}]` : "")).join("");
  return {
    answer: sentences.map(({ text, cites }) => `${text} ${marks(cites)}`).join(" "),
    citations: used.map((cited, at) => ({ number: at + 1, ...(facts[cited - 1] as Fact) })),
  };
}

/** A written answer with numbered citations or, without a model, the best cited facts. It stores nothing. */
export async function ask(ws: Workspace, question: string): Promise<Asked> {
  const facts = factsOf(await query(ws, question));
  const best = { question, citations: facts.slice(0, BEST).map((fact, at) => ({ number: at + 1, ...fact })) };
  let failure: Asked["failure"];
  const refused = ({ message, hint }: UserError): void => {
    failure = { message, hint };
  };
  const chosen = facts.length > 0 && ws.settings.maxCalls > 0 && (await chooseModel(ws, "ask", refused));
  if (!chosen) return failure ? { ...best, failure } : best;
  const [{ Tiers }, { answerQuestion, supported }] = await Promise.all([
    import("../ingest/model/tiers.js"),
    import("../../extract/model/cited-answer.js"),
  ]);
  const dated = facts.map(
    ({ text, sources: [first] }) => `${text}${first ? ` (${shortCitation(first)})` : ""}`,
  );
  // An item that was edited into the graph's files has not been through redaction.
  const [asked = "", ...shown] = await redacted(ws, [question, ...dated], (at) =>
    at === 0 ? "the question" : "a fact",
  );
  const tiers = new Tiers(ws, chosen);
  const outcome = await tiers.ask(answerQuestion(asked, shown));
  if (!outcome || outcome instanceof ModelFailure) {
    if (outcome) ws.report.fail([outcome.message, outcome.hint].filter(Boolean).join(" "));
    return outcome ? { ...best, failure: { message: outcome.message, hint: outcome.hint } } : best;
  }
  const { calls, inputTokens, outputTokens } = tiers.meter;
  const tokens = `${counted(inputTokens, "token")} in and ${counted(outputTokens, "token")} out`;
  ws.report.info(`Asked ${outcome.model} in ${counted(calls, "call")}, with ${tokens}.`);
  const sentences = supported(outcome.answer, shown);
  const dropped = outcome.answer.length - sentences.length;
  if (dropped > 0) ws.report.info(`Dropped ${counted(dropped, "sentence")} that no fact bears out.`);
  return { ...best, ...(sentences.length > 0 && compose(sentences, facts)), model: outcome.model };
}
