import { recordMetric } from "../../engine/workspace/metrics.js";
import { acceptedGraph } from "./accepted.js";
import { Conversation } from "./conversation.js";
import { factsForPrompt, pinnedFacts } from "./facts.js";
import { fitted, type Offer, renderOffers, tokensOf } from "./message.js";
import { type HookOutput, isHeard, outputFor } from "./output.js";
import { agentOf, eventNamed, folderOf, type HookEvent, type Payload } from "./payload.js";
import { currentReplica, findProject, type Project } from "./project.js";
import { notePrompt, suggestionAfterSetback } from "./setbacks.js";
import { offersForTool } from "./tool-use.js";

async function offersForStop(project: Project, payload: Payload): Promise<Offer[]> {
  const { stop_hook_active: sentBack, status = "completed" } = payload;
  if (sentBack || status !== "completed" || !project.place.inGit) return [];
  return [await (await import("./warnings.js")).warningsForStop(project), ...suggestionAfterSetback(project)];
}

const OFFERS: Record<HookEvent, (project: Project, payload: Payload) => Promise<Offer[]>> = {
  SessionStart: pinnedFacts,
  SubagentStart: pinnedFacts,
  UserPromptSubmit: (project, { prompt = "" }) => factsForPrompt(project, prompt),
  PreToolUse: (project, payload) => offersForTool(project, payload, false),
  PostToolUse: (project, payload) => offersForTool(project, payload, true),
  PreCompact: async () => [],
  Stop: offersForStop,
};

/**
 * What the agent should know at this event and has not been told yet, if there is any such thing.
 *
 * @param caller The agent that the hook's command names, if it names one.
 */
export async function answer(
  named: string,
  payload: Payload,
  caller?: string,
): Promise<HookOutput | undefined> {
  const began = performance.now();
  const event = eventNamed(named);
  const agent = agentOf(payload, caller);
  const found = isHeard(agent, event) && findProject(folderOf(payload));
  if (!found) return undefined;
  const session = payload.conversation_id ?? payload.session_id;
  const conversation = new Conversation(found.store, `${session} ${payload.agent_id ?? ""}`);
  if (event === "SessionStart") conversation.start(payload.source);
  if (event === "PreCompact") conversation.forget();
  if (event === "UserPromptSubmit") notePrompt(conversation, payload.prompt ?? "");
  const replica = currentReplica(found);
  if (!replica) return undefined;
  try {
    const graph = await acceptedGraph(replica.graph, found.store);
    const offers = await OFFERS[event]({ ...found, replica, graph, conversation, agent }, payload);
    const untold = fitted(offers.map((offer) => ({ ...offer, entries: conversation.untold(offer.entries) })));
    const claimed = untold.map((offer) => ({ ...offer, entries: conversation.claim(offer.entries) }));
    const items = claimed.flatMap((offer) => offer.entries).length;
    if (!items) return undefined;
    const text = renderOffers(claimed);
    recordMetric(found, { type: "hook", ms: performance.now() - began, items, tokens: tokensOf(text) });
    return outputFor(agent, event, agent === "gemini" ? named : event, text);
  } finally {
    replica.close();
  }
}
