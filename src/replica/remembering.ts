import type { ReplicaReader } from "./reader.js";

/** For each method. Past it the method starts afresh, which bounds a server's memory. */
const MOST_ANSWERS = 20_000;

/** Gives the first answer to the same arguments again. A failure is not kept. */
function remembered<Args extends unknown[], Answer>(
  method: (...args: Args) => Promise<Answer>,
  keyOf: (...args: Args) => unknown = (...args) => JSON.stringify(args),
): (...args: Args) => Promise<Answer> {
  const answers = new Map<unknown, Promise<Answer>>();
  return (...args) => {
    const key = keyOf(...args);
    let answer = answers.get(key);
    if (answer) return answer;
    if (answers.size >= MOST_ANSWERS) answers.clear();
    answer = method(...args);
    answers.set(key, answer);
    answer.catch(() => answers.delete(key));
    return answer;
  };
}

const itself = (key: unknown): unknown => key;

/**
 * A reader for one state of a replica, which looks up once what different questions have in common: rows, names and
 * edges. Its callers share those answers, and must not change them.
 */
export function remembering({
  graph,
  history,
  network,
  passages,
  search,
  vectors,
}: ReplicaReader): ReplicaReader {
  const holdersOf = remembered((term: string) => search.holders(term), itself);
  return {
    history,
    passages,
    vectors,
    graph: { ...graph, counts: remembered(graph.counts) },
    network: { ...network, node: remembered(network.node, itself) },
    search: {
      ...search,
      sizes: remembered(search.sizes),
      pinned: remembered(search.pinned),
      load: remembered(search.load, itself),
      nodeWithId: remembered(search.nodeWithId, itself),
      mentions: remembered(search.mentions, itself),
      edges: remembered(search.edges),
      changesSince: remembered(search.changesSince, (path, at, limit) => `${at} ${limit} ${path}`),
      holders: (term, among) => (among ? search.holders(term, among) : holdersOf(term)),
    },
  };
}
