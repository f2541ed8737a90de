import type { SourceRecord } from "../../../graph/records.js";
import type { Item } from "../../../graph/standing.js";
import { type Answer, type AnswerRecord, cites } from "../../../guard/answers.js";
import { choose } from "../../../guard/choose.js";
import type { Finding, Warning } from "../../../guard/finding.js";
import { clipped } from "../../../guard/quote.js";
import type { GraphReader } from "../../../replica/graph.js";
import { overrulingOf } from "./overruled.js";

/** The items that were mined from a commit, whatever their status. */
export async function itemsOfSource(graph: GraphReader, id: string): Promise<Item[]> {
  const source = await graph.record<SourceRecord>("source", id);
  const items = await Promise.all(Object.keys(source?.saw ?? {}).map((each) => graph.item(each)));
  return items.filter((item) => item !== undefined);
}

/** The second line of a warning is its reason. */
function corrected(finding: Finding, correction: string): Finding {
  const message = finding.message.split("\n").with(1, `As the team corrected it: "${clipped(correction)}"`);
  return { ...finding, message: message.join("\n") };
}

/** The answer that stands for any of a lesson's names. One in the graph outranks a trailer, since it can be taken back. */
export function answerTo(
  names: readonly string[],
  records: readonly AnswerRecord[],
  trailers: readonly Answer[],
): { reason?: string } | undefined {
  const isFor = ({ id }: { id: string }): boolean => names.some((name) => name.startsWith(id));
  const record = records.find(isFor);
  return record?.withdrawn ? undefined : (record ?? trailers.find(isFor));
}

export interface Knowing {
  graph?: GraphReader;
  trailers: readonly Answer[];
  /** The messages of the change's own commits. */
  messages: readonly string[];
}

/** Chooses the warnings, without the lessons that the team has answered or retired, or that the change's author cites. */
export async function openWarnings(
  findings: readonly Finding[],
  { graph, trailers, messages }: Knowing,
): Promise<Warning[]> {
  const records = (await graph?.records<AnswerRecord>("answer")) ?? [];
  // An item's warning is answered along with the commit that it was mined from.
  const isAnswered = ({ id, sources }: Warning): boolean => {
    const commits = sources.filter(({ kind }) => kind === "commit").map(({ ref }) => ref);
    return answerTo([id, ...commits], records, trailers) !== undefined;
  };
  const standing: Finding[] = [];
  for (const finding of findings) {
    const { commit } = finding;
    if (commit && messages.some((message) => cites(message, commit))) continue;
    const ruled = commit && graph && !isAnswered(finding) ? await overrulingOf(graph, commit) : undefined;
    if (!ruled?.retired) standing.push(ruled?.correction ? corrected(finding, ruled.correction) : finding);
  }
  // Answers come last, or each would uncover a weaker warning that its lesson had outdone.
  return choose(standing).filter((warning) => !isAnswered(warning));
}
