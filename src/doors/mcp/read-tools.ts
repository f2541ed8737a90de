import { z } from "zod";
import type { Bundle } from "../../engine/read/query.js";
import { projectPath } from "../../engine/workspace/project-paths.js";
import type { Workspace } from "../../engine/workspace/workspace.js";
import { ancestorsOf, isWithin } from "../../graph/paths.js";
import { warningText } from "../../guard/wording.js";
import { LIMITS } from "../../operations/limits.js";
import { operations } from "../../operations/table.js";
import { briefItem } from "./brief.js";
import { tool } from "./tool.js";

const MOST_MESSAGE_CHARACTERS = 1000;

/** The deepest file or folder that holds all the paths; none if that is the whole project. */
function commonPath(ws: Workspace, typed: readonly string[]): string | undefined {
  const paths = typed.map((path) => projectPath(ws, path));
  const [first = ""] = paths;
  return [first, ...ancestorsOf(first)].find(
    (above) => above && paths.every((path) => isWithin(path, above)),
  );
}

function bundleText({ prompt, omitted }: Bundle): string {
  return (
    prompt || (omitted ? "There are matches, but none fits the limits." : "Nothing is recorded about that.")
  );
}

export const BUNDLE_RESULT = {
  budgeted: true,
  text: bundleText,
  // The whole bundle says everything twice.
  structured: ({ query: text, prompt, tokens, omitted, nodes, sources }: Bundle): object => ({
    query: text,
    prompt,
    tokens,
    omitted,
    nodes: nodes.map(({ kind, id }) => ({ kind, id })),
    sources: sources.map(({ kind, ref, repository, url }) => ({
      kind,
      ref,
      ...(repository && { repository, url }),
    })),
  }),
};

export const READ_TOOLS = [
  tool({
    name: "context_read",
    description: "Search the team's decisions, conventions, commits and documents. Gives cited context.",
    input: {
      query: z.string(),
      maxNodes: z.number().optional(),
      maxChunks: z.number().optional(),
      budget: z.number().optional().describe("Most tokens"),
      role: z.string().optional().describe("Takes the budget from the config"),
      paths: z.array(z.string()).optional().describe("Search only the folder that holds these"),
    },
    readOnly: true,
    run: (ws, { query: text, paths = [], ...limits }) =>
      operations.query(ws, text, { ...limits, path: commonPath(ws, paths) }),
    ...BUNDLE_RESULT,
  }),
  tool({
    name: "context_why",
    description: "What to know before changing a file, a folder or PATH:LINE.",
    input: { path: z.string(), limit: z.number().min(LIMITS.why.min).optional() },
    readOnly: true,
    run: (ws, { path, limit }) => operations.why(ws, path, limit && Math.floor(limit)),
    structured: ({ items, commits, ...rest }) => ({
      ...rest,
      items: items.map(briefItem),
      commits: commits.map(({ sha, at, by, message }) => ({
        sha,
        at,
        by,
        message: message.slice(0, MOST_MESSAGE_CHARACTERS),
      })),
    }),
  }),
  tool({
    name: "context_guard",
    description: "Name the lessons that a change goes against: the work tree's, or a proposed patch's.",
    input: {
      base: z.string().optional().describe("Check all since this branch"),
      staged: z.boolean().optional(),
      patch: z.string().optional().describe("A unified diff"),
    },
    readOnly: true,
    run: operations.guard,
    text: ({ warnings }) => warnings.map(warningText).join("\n\n") || "No warnings.",
  }),
  tool({
    name: "context_stats",
    description: "Count items, entities, edges, sources and passages.",
    input: {},
    readOnly: true,
    run: operations.stats,
  }),
];
