import type { ModelPass } from "../../../engine/ingest/model/pass.js";
import { counted } from "../../../engine/workspace/reporter.js";
import type { Lines } from "../base.js";

export function modelLines(pass: ModelPass | undefined): Lines {
  if (!pass) return [];
  const {
    model,
    items,
    dropped,
    topics,
    calls,
    inputTokens,
    outputTokens,
    failed,
    pending,
    edges = 0,
  } = pass;
  const tokens = `${counted(inputTokens, "token")} in and ${counted(outputTokens, "token")} out`;
  const titled = topics > 0 ? ` and titled ${counted(topics, "topic")}` : "";
  const next = failed > 0 ? `, of which ${failed} failed` : ", beyond --max-calls";
  return [
    calls > 0 &&
      `${model} wrote ${counted(items.length, "item")}${titled} in ${counted(calls, "call")}, with ${tokens}.`,
    edges > 0 && `The neural extractor inferred ${counted(edges, "edge")}.`,
    dropped > 0 && `Dropped ${counted(dropped, "item")} that no source bears out; --verbose says why.`,
    pending > 0 &&
      `Still pending: ${counted(pending, "unit")}${next}. \`context-graph ingest\` goes on from there.`,
  ];
}
