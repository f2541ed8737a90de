import { UserError } from "../../errors.js";
import type { SourceKind } from "../../graph/records.js";
import type { SearchFilter } from "../../replica/search.js";
import { ALLOCATIONS, type Allocation } from "../../retrieve/allocate.js";
import { type PrivateEntry, STRATEGIES, type Strategy, type Turn } from "../../retrieve/bundle.js";
import type { Limits } from "../../retrieve/pack.js";
import { MAX_BUDGET } from "../../settings/retrieval.js";
import { KINDS } from "../../sources/kinds.js";
import { checkCategory } from "../draft/note.js";
import { checkDate } from "../workspace/dates.js";
import { existsInProject, projectPath } from "../workspace/project-paths.js";
import type { Workspace } from "../workspace/workspace.js";

const DEFAULT_NODES = 12;
const DEFAULT_CHUNKS = 6;
const MAX_RESULTS = 1000;

export interface QueryOptions {
  /** The most items and entities. */
  maxNodes?: number;
  /** The most passages. */
  maxChunks?: number;
  /** The most tokens in the prompt. It outranks `role`. */
  budget?: number;
  /** Takes the budget from the `roles` setting. */
  role?: string;
  allocation?: Allocation;
  strategy?: Strategy;
  /** Only what concerns this file or folder. */
  path?: string;
  /** Only items of this category, and no passages. */
  category?: string;
  /** Only what comes from this kind of source, or from this commit, document or folder of documents. */
  source?: SourceKind;
  /** Only what dates from this day or later. */
  since?: string;
  /** Only what dates from this day or earlier. */
  until?: string;
  /** Answer with what held on this date, even if it has been superseded since. */
  asOf?: string;
  /** Answer from the graph, history and documents of this commit. */
  at?: string;
  /** For hooks: never loads or downloads a model, starts no git process for new history, heeds `requireReview`, and logs no metric. */
  quick?: boolean;
  /** Recent turns and tool results, the oldest first. They compete for the same budget. */
  conversation?: Turn[];
  /** Entries of the user's private store. They compete for the same budget, and are marked as private. */
  private?: PrivateEntry[];
}

function whole(name: string, value: number, min: number, max: number): number {
  if (Number.isInteger(value) && value >= min && value <= max) return value;
  throw new UserError(`${name} cannot be ${value}.`, `Give a whole number from ${min} to ${max}.`);
}

function oneOf<T extends string>(name: string, value: T, known: readonly T[]): T {
  if (known.includes(value)) return value;
  throw new UserError(`There is no ${name} "${value}".`, `Choose one of ${known.join(", ")}.`);
}

/** A hub has no config but the user's. */
type Configured = Pick<Workspace, "settings"> & Partial<Pick<Workspace, "store">>;

function budgetOf(ws: Configured, role: string | undefined): number {
  const { budget, roles } = ws.settings;
  if (role === undefined) return budget;
  const name = role.toLowerCase();
  if (Object.hasOwn(roles, name)) return roles[name] as number;
  const known = Object.keys(roles).join(", ");
  throw new UserError(
    `There is no role "${role}".`,
    `${known && `The config has ${known}. `}Add it to ${ws.store?.path("config.yaml") ?? "your config"} as \`roles: {${name}: 4000}\`.`,
  );
}

export function limitsOf(ws: Configured, options: QueryOptions): Limits {
  const configured = Math.floor(budgetOf(ws, options.role));
  return {
    budget: whole("The budget", options.budget ?? configured, 1, MAX_BUDGET),
    allocation: oneOf("allocation", options.allocation ?? "adaptive", ALLOCATIONS),
    maxNodes: whole("The number of nodes", options.maxNodes ?? DEFAULT_NODES, 0, MAX_RESULTS),
    maxChunks: whole("The number of chunks", options.maxChunks ?? DEFAULT_CHUNKS, 0, MAX_RESULTS),
  };
}

export function turnsOf({ conversation = [] }: QueryOptions): Turn[] {
  const isTurn = (turn?: Turn): boolean => typeof turn?.role === "string" && typeof turn.text === "string";
  if (Array.isArray(conversation) && conversation.every(isTurn)) return conversation;
  throw new UserError(
    "Each turn of the conversation needs a role and a text.",
    'Give a list such as [{ role: "user", text: "…" }].',
  );
}

export function strategyOf(options: QueryOptions): Strategy {
  return oneOf("strategy", options.strategy ?? "hybrid", STRATEGIES);
}

/** Takes a plural for its kind unless a folder has that name, and `git` as `ingest --source` does. */
function sourceKind(source: string, exists: (path: string) => boolean): string {
  const plural = KINDS.find(({ name }) => source.toLowerCase() === `${name}s`);
  if (plural) return exists(source) ? source : plural.name;
  return KINDS.find(({ adapter }) => adapter === source)?.name ?? source;
}

/** A path as a repository spells it, where there is no tree to look it up in. */
export function tidyPath(typed: string | undefined): string | undefined {
  return typed
    ?.trim()
    .replaceAll("\\", "/")
    .replace(/^\.\/|\/$/g, "");
}

/** The filters that need no project. */
export function plainFilterOf(options: QueryOptions, exists = (_: string): boolean => false): SearchFilter {
  const [since, until] = [checkDate(options.since), checkDate(options.until)];
  if (since && until && since > `${until}~`)
    throw new UserError(`Nothing dates from both after ${since} and before ${until}.`, "Swap the two dates.");
  const source = tidyPath(options.source);
  return {
    category: checkCategory(options.category),
    source: source && sourceKind(source, exists),
    since,
    until,
    asOf: checkDate(options.asOf),
  };
}

export function filterOf(ws: Workspace, options: QueryOptions): SearchFilter {
  const plain = plainFilterOf(options, (path) => existsInProject(ws, path));
  const path = options.path && projectPath(ws, options.path);
  if (path && !existsInProject(ws, path) && !options.at) ws.report.warn(`${path} does not exist here.`);
  return { path, ...plain, accepted: (options.quick && ws.settings.requireReview) || undefined };
}
