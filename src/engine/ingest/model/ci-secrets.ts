import { isProviderName, PROVIDERS, type ProviderName } from "../../../models/providers.js";
import { allowsCloud } from "../../../settings/models.js";
import { resolveSettings, type Settings } from "../../../settings/settings.js";
import { configure } from "../../setup/scaffold.js";
import type { Workspace } from "../../workspace/workspace.js";

/** The settings as a CI job finds them, with nothing from this user's config or environment. */
function teamSettings(ws: Workspace): Settings {
  const name = ws.store.path("config.yaml");
  const team = { name, text: ws.store.disk.read(name) };
  return resolveSettings({}, team, { name: "", text: undefined }, () => undefined, {});
}

/** A job sees only the team's config, so a provider that is named for this command is recorded there. */
function recordProvider(ws: Workspace): void {
  const { extractor: flagged, model } = ws.options.settings ?? {};
  const { extractor } = ws.settings;
  const team = teamSettings(ws);
  const named = flagged ?? (team.extractor === "auto" && process.env.CONTEXT_GRAPH_EXTRACTOR);
  if (!named || extractor === "auto" || extractor === "rules") return;
  // The model that the config has belongs to the provider that it had.
  const stale = team.model !== undefined && team.extractor !== extractor && isProviderName(extractor);
  if (configure(ws, { extractor, model: model ?? (stale ? PROVIDERS[extractor].model : undefined) }))
    ws.report.info(`Recorded \`extractor: ${extractor}\` in the team's config, for the job to use.`);
}

/** Records the provider that the job is to call, and gives the names of the secrets that it and its fallback need. */
export function equipJob(ws: Workspace): string[] {
  recordProvider(ws);
  const team = teamSettings(ws);
  if (!isProviderName(team.extractor)) return [];
  const secretsOf = (provider: ProviderName): string[] => {
    const { keyVariables, urlVariable = "" } = PROVIDERS[provider];
    const key = keyVariables.slice(0, 1);
    // A runner has no such server of its own, and a repository may not hold a URL.
    if (provider === "ollama" || provider === "openai-compatible") return [urlVariable, ...key];
    return allowsCloud(team) ? key : [];
  };
  return [...new Set([team.extractor, team.fallback ?? []].flat().flatMap(secretsOf))];
}
