import type { Kind } from "../kind.js";

/**
 * An entity or a relationship that someone added in Neo4j, cited by the id of the mirror there. It has no cursor:
 * a deletion shows only in a reading of everything.
 */
export const NEO4J = { name: "neo4j", adapter: "neo4j" } satisfies Kind;
