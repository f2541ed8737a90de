import { UserError } from "../../errors.js";
import { ollamaModels } from "../../models/ollama.js";
import { openModel, reachesCloud } from "../../models/open-model.js";
import {
  isProviderName,
  PROVIDER_NAMES,
  PROVIDERS,
  type ProviderName,
  SUGGESTED_COMMAND,
} from "../../models/providers.js";
import { allowsCloud, endpointOf } from "../../settings/models.js";
import { configureUser, writeConsent } from "../../settings/user-files.js";
import type { Workspace } from "../workspace/workspace.js";

/** Asks the user for a line of text. An empty one gives `suggested`. */
export type Prompt = (
  question: string,
  options?: { suggested?: string; secret?: boolean },
) => Promise<string>;

export interface SetUp {
  extractor: ProviderName | "rules" | "neural";
  model?: string;
  /** The user's config, which was written. */
  file: string;
}

/** Asks which model to use and how to reach it, and stores that in the user's config. It calls no model. */
export async function setup(ws: Workspace, prompt: Prompt): Promise<SetUp> {
  const { settings } = ws;
  const provider = await askProvider(ws, prompt);
  if (provider === "rules" || provider === "neural") {
    return {
      extractor: provider,
      file: configureUser([
        [["extractor"], provider],
        [["model"], undefined],
      ]),
    };
  }
  const known = PROVIDERS[provider];
  const endpoint = endpointOf(settings, provider, {
    configured: settings.extractor === provider ? settings.model : undefined,
  });
  const values: [string[], string | undefined][] = [[["extractor"], provider]];
  if (provider === "command") {
    endpoint.command = await prompt("Command that answers a prompt on its stdin", {
      suggested: endpoint.command ?? SUGGESTED_COMMAND,
    });
    values.push([["command"], endpoint.command]);
  } else {
    if (provider === "ollama" || provider === "openai-compatible") {
      endpoint.url = await prompt("Server's URL", { suggested: endpoint.url });
      values.push([["urls", provider], endpoint.url === known.url ? undefined : endpoint.url]);
    }
    endpoint.model = await prompt("Model", { suggested: endpoint.model });
  }
  // A default is left unwritten, so that it can move on with later releases.
  values.push([["model"], endpoint.model === known.model ? undefined : endpoint.model]);
  if (known.keyVariables.length > 0) {
    const key = await prompt(
      `API key (not shown${endpoint.key ? "; Enter keeps the one that is set" : ""})`,
      { secret: true },
    );
    if (key) values.push([["keys", provider], key]);
    endpoint.key = key || endpoint.key;
  }
  await openModel(endpoint);
  if (await reachesCloud(endpoint)) {
    if (!allowsCloud(settings))
      ws.report.warn(`The settings forbid the cloud here, so ${provider} will not be used.`);
    const answer = await prompt(`May text from ${ws.place.root} go to ${provider}? yes or no`, {
      suggested: "no",
    });
    writeConsent(ws.place.root, provider, /^y/i.test(answer));
  } else if (
    provider === "ollama" &&
    !(await ollamaModels(endpoint.url ?? "")).includes(endpoint.model.replace(/:latest$/, ""))
  ) {
    ws.report.warn(
      `Ollama is not running there with that model. Start it, and run \`ollama pull ${endpoint.model}\`.`,
    );
  }
  return { extractor: provider, model: endpoint.model, file: configureUser(values) };
}

async function askProvider(ws: Workspace, prompt: Prompt): Promise<SetUp["extractor"]> {
  const { extractor } = ws.settings;
  const names = ["rules", "neural", ...PROVIDER_NAMES].join(", ");
  const answer = await prompt(`Extractor (${names})`, {
    suggested: extractor === "auto" ? "ollama" : extractor,
  });
  const name = answer.toLowerCase();
  if (name === "rules" || name === "neural" || isProviderName(name)) return name;
  throw new UserError(`"${answer}" is not an extractor, so nothing was changed.`, `Use one of ${names}.`);
}
