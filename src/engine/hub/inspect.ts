import { NotFoundError } from "../../errors.js";
import type { Hosting } from "../../graph/forge-links.js";
import type { Entity } from "../../graph/network.js";
import type { Item } from "../../graph/standing.js";
import type { HubRepository } from "../../replica/hub.js";
import { findId } from "../draft/lookup.js";
import { type EntityOptions, entitiesIn } from "../explore/entities.js";
import { checkCount } from "../explore/network.js";
import type { HubSession } from "../workspace/hub-session.js";
import { type About, aboutOf } from "./about.js";
import { withoutCredentials } from "./address.js";
import { Citing, hostingOf } from "./citing.js";

const USUAL_ENTITIES = 100;
const MOST_ENTITIES = 1000;
const MOST_ENTITY_SOURCES = 20;

export interface Within {
  /** Only these, by name or pattern. */
  repositories?: readonly string[];
}

/** What the hub holds of a repository, and how fresh that is. */
export interface Held
  extends Hosting,
    Pick<
      HubRepository,
      "name" | "commit" | "items" | "entities" | "passages" | "texts" | "embedded" | "model"
    >,
    Pick<About, "branch" | "committedAt" | "syncedAt" | "graph"> {
  origin?: string;
}

export interface SharedEntity extends Entity {
  /** Those that have it. */
  repositories: string[];
}

export function heldOf(repository: HubRepository): Held {
  const { name, url, commit, items, entities, passages, texts, embedded, model } = repository;
  const { branch, committedAt, syncedAt, graph } = aboutOf(repository);
  const state = { branch, commit, committedAt, syncedAt, graph };
  const counts = { items, entities, passages, texts, embedded, model };
  return { name, origin: url && withoutCredentials(url), ...hostingOf(repository), ...state, ...counts };
}

export async function list(
  session: HubSession,
  { repositories }: Within = {},
): Promise<{ repositories: Held[] }> {
  return { repositories: (await session.repositories(repositories)).map(heldOf) };
}

/** Entities of one name are one, whichever repositories have them. */
export async function entities(
  session: HubSession,
  { repositories, ...options }: EntityOptions & Within = {},
): Promise<{ entities: SharedEntity[]; total: number }> {
  const limit = checkCount("limit", options.limit, USUAL_ENTITIES, MOST_ENTITIES);
  return session.read(repositories, async (reader) => {
    const found = await entitiesIn(reader.network, { ...options, limit });
    const citing = new Citing(reader.repositories);
    const shared = found.entities.map((entity) => ({
      ...citing.sourced({ ...entity, sources: entity.sources.slice(0, MOST_ENTITY_SOURCES) }),
      repositories: [...new Set(entity.sources.flatMap(({ repository }) => repository ?? []))].sort(),
    }));
    return { entities: shared, total: found.total };
  });
}

/** @param prefix The start of an id, with or without its repository. */
export async function show(
  session: HubSession,
  prefix: string,
  { repositories }: Within = {},
): Promise<Item> {
  return session.read(repositories, async ({ graph, repositories: held }) => {
    const item = await findId(graph, "item", prefix).then(
      (id) => graph.item(id),
      (error) => (error instanceof NotFoundError ? undefined : Promise.reject(error)),
    );
    if (item && item.status !== "forgotten") return new Citing(held).item(item);
    throw new NotFoundError(
      `No item in the hub has an id that starts with "${prefix}".`,
      "Take one from an answer.",
    );
  });
}
