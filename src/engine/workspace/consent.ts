// A repository's config may propose a cloud provider or a download. Only the person whose key and machine they are agrees.
import { UserError } from "../../errors.js";
import { type Endpoint, isCloud } from "../../models/providers.js";
import { readUserConfig } from "../../settings/config-files.js";
import { allowsCloud } from "../../settings/models.js";
import { resolveSettings, type Settings } from "../../settings/settings.js";
import { readConsent, writeConsent } from "../../settings/user-files.js";
import type { Workspace } from "./workspace.js";

/** The settings that name the provider and the model for each job of a language model. */
const MODEL_SETTING = { extractor: "model", fallback: "fallbackModel" } as const;
export type ModelRole = keyof typeof MODEL_SETTING;

/** The settings as they would be if the repository had no config. */
export function ownSettings(ws: Pick<Workspace, "options">): Settings {
  const none = { name: "", text: undefined };
  return resolveSettings(ws.options.settings ?? {}, none, readUserConfig(), () => undefined);
}

/** A forge's job runs with the repository's own keys. `CI` would not tell: people and agents set that on laptops. */
export function isForgeJob(): boolean {
  return process.env.GITHUB_ACTIONS === "true" || process.env.GITLAB_CI === "true";
}

/**
 * The user's answer for this project, which is asked for once. Undefined if they have given none.
 *
 * @param question Left out by a caller that must not ask.
 */
export async function consentTo(
  ws: Workspace,
  subject: string,
  question?: string,
): Promise<boolean | undefined> {
  const earlier = readConsent(ws.place.root, subject);
  if (earlier !== undefined || !question || !ws.report.confirm) return earlier;
  const given = await ws.report.confirm(question);
  writeConsent(ws.place.root, subject, given);
  return given;
}

/** Why no text may go to this cloud provider, if the settings forbid it. */
export function cloudBan(settings: Settings, provider: string): UserError | undefined {
  if (allowsCloud(settings)) return undefined;
  const setting = settings.local ? "CONTEXT_GRAPH_LOCAL" : "`allowCloud: false`";
  return new UserError(
    `${setting} forbids sending text to ${provider}.`,
    "Use a local model, such as Ollama's.",
  );
}

/** Whether the text would go to this cloud even without the repository's config. */
function isOwnChoice(ws: Workspace, endpoint: Endpoint, role: ModelRole): boolean {
  const [own, { settings }] = [ownSettings(ws), ws];
  const named = own[role] === settings[role] || [own.extractor, own.fallback].includes(endpoint.provider);
  // On a nearby server, it is the model's name that sends text on.
  const nearby = !isCloud({ ...endpoint, model: "" });
  return named && (!nearby || own[MODEL_SETTING[role]] === settings[MODEL_SETTING[role]]);
}

/** Why this project's text may not go to this cloud model, if it may not. On a terminal it `asks`, once. */
export async function cloudObjection(
  ws: Workspace,
  endpoint: Endpoint,
  role: ModelRole,
  asks = true,
): Promise<UserError | undefined> {
  const { provider, model } = endpoint;
  const ban = cloudBan(ws.settings, provider);
  if (ban) return ban;
  const receiver = provider === "command" ? "the command in your config" : `${provider} (${model})`;
  const question = `Send commit messages, short diffs, documents and notes from ${ws.place.root} to ${receiver}? Secrets are redacted first.`;
  const consent = await consentTo(ws, provider, asks ? question : undefined);
  if (consent ?? (isForgeJob() || isOwnChoice(ws, endpoint, role))) return undefined;
  if (consent === false) {
    return new UserError(
      `You chose not to send this project's text to ${provider}.`,
      "Run `context-graph setup` here to change that.",
    );
  }
  return new UserError(
    `This repository's config would send its text to ${receiver}, and you have not agreed to that.`,
    "Run `context-graph setup` here, or name that model in your own config.",
  );
}
