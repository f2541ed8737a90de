import { ENTITY_TYPES, RELATIONS } from "../graph/records.js";
import {
  type Endpoint,
  isProviderName,
  PROVIDER_NAMES,
  PROVIDERS,
  type ProviderName,
} from "../models/providers.js";
import { choice, flag, number, type Setting, text } from "./setting.js";

type ByProvider = Partial<Record<ProviderName, string>>;

/** @param variables The environment variables that each provider's value may come from. */
function byProvider(
  secret: boolean,
  variables: (provider: ProviderName) => (string | undefined)[],
): Setting<ByProvider | undefined> {
  const fromEnv = (env: NodeJS.ProcessEnv): ByProvider | undefined => {
    const pairs = PROVIDER_NAMES.map((provider) => [
      provider,
      variables(provider)
        .map((name) => name && env[name]?.trim())
        .find(Boolean),
    ]).filter(([, value]) => value);
    return pairs.length ? Object.fromEntries(pairs) : undefined;
  };
  const parse = (value: unknown): ByProvider | undefined => {
    if (typeof value !== "object" || value === null) return undefined;
    const pairs = Object.entries(value).map(([name, each]) => [name.toLowerCase(), each]);
    const valid = pairs.every(([name, each]) => isProviderName(name) && typeof each === "string");
    return valid ? Object.fromEntries(pairs) : undefined;
  };
  const expects = `a map from providers (${PROVIDER_NAMES.join(", ")}) to text`;
  const pick = (maps: (ByProvider | undefined)[]): ByProvider => Object.assign({}, ...maps.toReversed());
  return { default: undefined, expects, parse, fromEnv, pick, userOnly: true, secret };
}

/** Type names go into prompts, so a repository may give only short words. */
const TYPE_NAMES: Setting<string[]> = {
  default: [],
  expects: "a list of up to 50 names, each of up to 30 letters, digits and underscores",
  parse(value) {
    const names = Array.isArray(value) ? value : String(value).split(/\s*,\s*/);
    const valid = names.every((name) => typeof name === "string" && /^[A-Za-z]\w{0,29}$/.test(name));
    return valid && names.length <= 50 ? names : undefined;
  },
};

export const MODEL_SETTINGS = {
  extractor: choice(["auto", "rules", "neural", ...PROVIDER_NAMES], "auto", {
    env: "CONTEXT_GRAPH_EXTRACTOR",
  }),
  model: text(undefined, { follows: "extractor" }),
  /** Gets only the units that the extractor failed on. */
  fallback: choice(PROVIDER_NAMES, undefined, { env: "CONTEXT_GRAPH_FALLBACK" }),
  fallbackModel: text(undefined, { follows: "fallback" }),
  maxCalls: number(50, 0, 100_000, { env: "CONTEXT_GRAPH_MAX_CALLS" }),
  /** In seconds. Zero leaves it to the kind of provider. */
  modelTimeout: number(0, 0, 3600, { env: "CONTEXT_GRAPH_MODEL_TIMEOUT" }),
  allowCloud: flag(true, { pick: (values) => values.every(Boolean) }),
  local: flag(false, { env: "CONTEXT_GRAPH_LOCAL", pick: (values) => values.some(Boolean) }),
  entityTypes: TYPE_NAMES,
  relationTypes: TYPE_NAMES,
  command: text(undefined, { userOnly: true, secret: true }),
  keys: byProvider(true, (provider) => [...PROVIDERS[provider].keyVariables]),
  urls: byProvider(false, (provider) => [PROVIDERS[provider].urlVariable]),
};

type ModelSettings = { [Name in keyof typeof MODEL_SETTINGS]: (typeof MODEL_SETTINGS)[Name]["default"] };

/** The entity and relation types that a graph knows: the built-in ones and its config's. */
export interface Vocabulary {
  entityTypes: readonly string[];
  relations: readonly string[];
}

export function vocabularyOf({ entityTypes, relationTypes }: ModelSettings): Vocabulary {
  return {
    entityTypes: [...new Set([...ENTITY_TYPES, ...entityTypes])],
    relations: [...new Set([...RELATIONS, ...relationTypes])],
  };
}

export function allowsCloud({ allowCloud, local }: ModelSettings): boolean {
  return allowCloud && !local;
}

/**
 * How to reach a provider: by the settings, else by its defaults.
 *
 * @param model `asked` outranks the provider's variable, and `configured` does not.
 */
export function endpointOf(
  settings: ModelSettings,
  provider: ProviderName,
  model: { asked?: string; configured?: string } = {},
): Endpoint {
  const known = PROVIDERS[provider];
  const variable = (name = ""): string | undefined => process.env[name]?.trim() || undefined;
  const url = settings.urls?.[provider] ?? known.url;
  return {
    provider,
    model: model.asked ?? variable(known.modelVariable) ?? model.configured ?? known.model ?? "",
    // Ollama's own tools take a bare `host:port`.
    url: provider === "ollama" && !url?.includes("://") ? `http://${url}` : url,
    key: settings.keys?.[provider],
    command: settings.command,
    timeoutMs: settings.modelTimeout * 1000 || undefined,
  };
}
