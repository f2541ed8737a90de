import { counted } from "../workspace/reporter.js";
import type { Tally } from "./changes.js";
import type { Neo4jPulled } from "./pull.js";
import type { Neo4jPushed } from "./push.js";

function tallied(tally: Tally, noun: string): string[] {
  const parts = Object.entries(tally).filter(([, count]) => count > 0);
  return parts.map(([what, count]) => `${counted(count, noun)} ${what}`);
}

/** What a push changed, as "2 nodes created, 1 relationship removed". Empty if nothing. */
export function describePushed({ nodes, relationships }: Neo4jPushed): string {
  return [...tallied(nodes, "node"), ...tallied(relationships, "relationship")].join(", ");
}

/** The same for a pull. */
export function describePulled({ entities, edges, withdrawn }: Neo4jPulled): string {
  const parts = [
    entities && `${counted(entities, "entity", "entities")} taken in`,
    edges && `${counted(edges, "edge")} taken in`,
    withdrawn && `${counted(withdrawn, "addition")} withdrawn`,
  ];
  return parts.filter(Boolean).join(", ");
}
