import type { Hosting } from "../../graph/forge-links.js";
import type { HubRepository } from "../../replica/hub.js";

/** What the hub keeps of a repository beside its rows and its origin. */
export interface About {
  branch?: string;
  /** Set if someone named the branch, which then outranks the repository's default. */
  chosenBranch?: string;
  /** Its first commit, which tells it from another of the same name. */
  root?: string;
  committedAt?: string;
  /** When it was last compared with its source. */
  syncedAt?: string;
  /** Whether its items were committed, or mined for the hub because it has no graph. */
  graph?: "committed" | "mined";
  software?: Hosting["software"];
  /** The release that read it. */
  release?: string;
}

/** It comes from the database, so only text is believed. */
export function aboutOf(repository: HubRepository | undefined): About {
  return Object.fromEntries(
    Object.entries(repository?.about ?? {}).filter(([, value]) => typeof value === "string"),
  );
}
