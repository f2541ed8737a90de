import type { SourceAdapter } from "./adapter.js";
import { COMMIT } from "./commit/kind.js";
import { DOCUMENT } from "./document/kind.js";
import type { Kind } from "./kind.js";
import { NEO4J } from "./neo4j/kind.js";
import { NOTE } from "./note/kind.js";
import { PULL_REQUEST } from "./pull-request/kind.js";

/** Every built-in kind of source, in the order in which the rules read them. */
export const KINDS: readonly Kind[] = [NOTE, COMMIT, DOCUMENT, PULL_REQUEST, NEO4J];

/** The built-in kinds, then one for each adapter that a library user plugs in. */
export function kindsWith(adapters: readonly SourceAdapter[] = []): Kind[] {
  const plugged = adapters.map(
    (adapter): Kind => ({ name: adapter.name, adapter: adapter.name, open: async () => adapter }),
  );
  return [...KINDS, ...plugged];
}
