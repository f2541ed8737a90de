import { kindOf } from "./nodes.js";
import type { ReplicaReader } from "./reader.js";
import type { Replica } from "./replica.js";
import type { Found } from "./search.js";

/** For each method. Past it the method starts afresh, which bounds a server's memory. */
const MOST_ANSWERS = 10_000;

/** Gives the first answer to the same arguments again. A failure is not kept. */
function remembered<Args extends unknown[], Key, Answer>(
  method: (...args: Args) => Promise<Answer>,
  keyOf: (...args: Args) => Key,
  answers = new Map<Key, Promise<Answer>>(),
): (...args: Args) => Promise<Answer> {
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

const itself = <Key>(key: Key): Key => key;
const asText = (...args: unknown[]): string => JSON.stringify(args);

type Loaded = Map<number, Promise<Found | undefined>>;

function remembering(
  { graph, history, network, passages, search, vectors }: ReplicaReader,
  loaded: Loaded,
): ReplicaReader {
  const holdersOf = remembered((term: string) => search.holders(term), itself);
  return {
    history,
    passages,
    vectors,
    graph: { ...graph, counts: remembered(graph.counts, asText) },
    network: { ...network, node: remembered(network.node, itself) },
    search: {
      ...search,
      sizes: remembered(search.sizes, asText),
      pinned: remembered(search.pinned, asText),
      load: remembered(search.load, itself, loaded),
      nodeWithId: remembered(search.nodeWithId, itself),
      mentions: remembered(search.mentions, itself),
      changesSince: remembered(search.changesSince, (path, at, limit) => `${at} ${limit} ${path}`),
      holders: (term, among) => (among ? search.holders(term, among) : holdersOf(term)),
    },
  };
}

/**
 * Looks up once what a server's questions have in common, such as rows and names. After any change to the replica it
 * keeps only the items that the change left alone. Callers share its answers, and must not alter them.
 */
export class Memory {
  private last?: { state: string; generation: number; loaded: Loaded; reader: ReplicaReader };

  constructor(readonly replica: Replica) {}

  reader(): ReplicaReader {
    const { replica, last } = this;
    const state = replica.state();
    if (last?.state === state) return last.reader;
    const { generation } = replica;
    const items = [...(last?.loaded.keys() ?? [])].filter((node) => kindOf(node) === "item");
    const kept = new Set(last && replica.itemsUnchanged(items, last.generation));
    const loaded: Loaded = new Map([...(last?.loaded ?? [])].filter(([node]) => kept.has(node)));
    this.last = { state, generation, loaded, reader: remembering(replica, loaded) };
    return this.last.reader;
  }
}
