import { z } from "zod";
import { DIRECTIONS } from "../../explore/surroundings.js";
import { operations } from "../../operations/table.js";
import { briefEdge, briefEntity, briefNode, briefPrecedents, briefSource, fullNode } from "./brief.js";
import { tool } from "./tool.js";

const DEFAULT_LIMIT = 15;

const optionalText = z.string().optional();
const limit = z.number().default(DEFAULT_LIMIT);

export const EXPLORE_TOOLS = [
  tool({
    name: "context_explore",
    description: "Show one node in full and what is linked to it. With `to`, how two nodes are connected.",
    input: {
      node: z.string().describe("An entity's name, a path or an id"),
      to: optionalText,
      depth: z.number().optional(),
      direction: z.enum(DIRECTIONS).optional(),
      relations: z.array(z.string()).optional().describe("Such as depends_on"),
      limit,
    },
    readOnly: true,
    async run(ws, { node, to, ...route }): Promise<object> {
      if (to) {
        const { paths } = await operations.path(ws, node, to, route);
        const { nodes = [], edges = [] } = paths[0] ?? {};
        return { connected: paths.length > 0, nodes: nodes.map(briefNode), edges: edges.map(briefEdge) };
      }
      const { nodes, edges, truncated } = await operations.traverse(ws, node, {
        ...route,
        depth: route.depth ?? 1,
      });
      const [start, ...reached] = nodes;
      const taken = new Set(reached.map(({ via }) => via));
      return {
        node: start && fullNode(start),
        nodes: reached.map((each) => ({ ...briefNode(each), depth: each.depth })),
        edges: edges.filter(({ id }) => taken.has(id)).map(briefEdge),
        truncated,
      };
    },
  }),
  tool({
    name: "context_entities",
    description: "List named things, such as services, libraries and people.",
    input: { search: optionalText, type: optionalText, limit },
    readOnly: true,
    run: operations.entities,
    structured: (found) => ({ ...found, entities: found.entities.map(briefEntity) }),
  }),
  tool({
    name: "context_precedents",
    description: "Past decisions like the one you describe, and what became of them.",
    input: { text: z.string(), path: optionalText, limit: z.number().optional() },
    readOnly: true,
    run: (ws, { text, ...options }) => operations.precedents(ws, text, options),
    structured: briefPrecedents,
  }),
  tool({
    name: "context_timeline",
    description: "When facts were stated, confirmed and superseded.",
    input: {
      about: optionalText.describe("An entity's name, a path or an id"),
      since: optionalText,
      until: optionalText,
      limit,
    },
    readOnly: true,
    run: operations.timeline,
    structured: ({ events, total }) => ({
      events: events.map(({ at, event, item, source }) => ({
        at,
        event,
        id: item?.id,
        text: item?.text ?? source?.title,
        source: source && briefSource(source),
      })),
      total,
    }),
  }),
];
