import { UserError } from "../../../errors.js";
import type { LanguageModel } from "../../../models/language-model.js";
import { openModel, reachesCloud } from "../../../models/open-model.js";
import { type Endpoint, isCloud } from "../../../models/providers.js";
import { allowsCloud, endpointOf } from "../../../settings/models.js";
import { cloudObjection, type ModelRole } from "../../workspace/consent.js";
import type { Workspace } from "../../workspace/workspace.js";

/** The command on whose behalf a model is chosen. Only `sync` never picks one that nobody named. */
export type Occasion = "init" | "sync" | "ingest" | "contribute" | "ask" | "rebalance";

export interface Chosen {
  model: LanguageModel;
  cloud: boolean;
}

type Refused = (reason: UserError) => void;

/** The model to use, if any. It says why when one that was named cannot be used. */
export async function chooseModel(
  ws: Workspace,
  occasion: Occasion,
  onRefusal?: Refused,
): Promise<Chosen | undefined> {
  const { settings } = ws;
  const { extractor } = settings;
  const asked = ws.options.settings?.model;
  if (extractor === "rules" || extractor === "neural") return undefined;
  if (extractor !== "auto") {
    // A teammate who lacks the key for the team's provider can still work; someone who asks for it wants to know.
    const demanded = Boolean(ws.options.settings?.extractor ?? process.env.CONTEXT_GRAPH_EXTRACTOR);
    return connect(
      ws,
      endpointOf(settings, extractor, { asked, configured: settings.model }),
      demanded,
      "extractor",
      onRefusal,
    );
  }
  if (occasion === "sync" || occasion === "rebalance") {
    if (asked) ws.report.warn(`--model has no effect on ${occasion} without --extractor.`);
    return undefined;
  }
  const model = { asked, configured: settings.model };
  const openRouter = endpointOf(settings, "openrouter", model);
  if (openRouter.key && !(await cloudObjection(ws, openRouter, "extractor")))
    return connect(ws, openRouter, false);
  const ollama = endpointOf(settings, "ollama", model);
  const { ollamaModels } = await import("../../../models/ollama.js");
  const reachable = allowsCloud(settings) || !isCloud(ollama);
  const models = reachable ? await ollamaModels(ollama.url ?? "") : [];
  if (models.includes(ollama.model.replace(/:latest$/, ""))) return connect(ws, ollama, false);
  const why = models.length > 0 ? `Ollama does not have ${ollama.model}` : "no language model is set up";
  if (occasion !== "ask") ws.report.info(`Extracting with rules, as ${why}.`);
  return undefined;
}

export async function chooseFallback(ws: Workspace): Promise<Chosen | undefined> {
  const { settings } = ws;
  const { fallback, fallbackModel } = settings;
  return fallback && connect(ws, endpointOf(settings, fallback, { asked: fallbackModel }), false, "fallback");
}

async function connect(
  ws: Workspace,
  endpoint: Endpoint,
  demanded: boolean,
  role: ModelRole = "extractor",
  onRefusal?: Refused,
): Promise<Chosen | undefined> {
  try {
    const model = await openModel(endpoint);
    const cloud = await reachesCloud(endpoint);
    const refusal = cloud && (await cloudObjection(ws, endpoint, role));
    if (refusal) throw refusal;
    return { model, cloud };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    ws.report[demanded ? "fail" : "warn"](`${error.message} ${error.hint} Going on without it.`);
    onRefusal?.(error);
    return undefined;
  }
}
