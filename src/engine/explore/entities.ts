import type { Entity } from "../../graph/network.js";
import { ENTITY_TYPES } from "../../graph/records.js";
import type { NetworkReader } from "../../replica/network.js";
import { readGraph } from "../read/inspect.js";
import type { Workspace } from "../workspace/workspace.js";
import { checkChoice, checkCount } from "./network.js";

export interface EntityOptions {
  type?: string;
  /** Part of a name or alias. */
  search?: string;
  limit?: number;
  offset?: number;
}

/** The live entities, the most observed first. `total` counts those that pass the filters. */
export async function entities(
  ws: Workspace,
  options: EntityOptions = {},
): Promise<{ entities: Entity[]; total: number }> {
  return entitiesIn((await readGraph(ws)).network, options);
}

export async function entitiesIn(
  network: NetworkReader,
  options: EntityOptions,
): Promise<{ entities: Entity[]; total: number }> {
  const [limit, offset] = [
    checkCount("limit", options.limit, 1e9, 1e9),
    checkCount("offset", options.offset, 0, 1e9),
  ];
  const { type, search } = options;
  const { nodes, total } = await network.nodes({
    kinds: ["entity"],
    type,
    search: search?.trim(),
    limit,
    offset,
  });
  // A graph may hold types that a model or a later release added, so a type is wrong only if nothing has it.
  if (type && !total && !(await network.nodes({ kinds: ["entity"], type, limit: 0 })).total)
    checkChoice("entity type", type, ENTITY_TYPES);
  return { entities: nodes.map(({ kind: _kind, label: _label, ...entity }) => entity as Entity), total };
}
