import { Check } from "lucide-preact";
import type { JSX } from "preact";
import type { Conflict } from "../../engine/curate/conflicts.js";
import type { Item } from "../../graph/standing.js";
import { request } from "../api.js";
import { useAction } from "../requests.js";
import { seenOf } from "../seen.js";
import { useSession } from "../session.js";
import { Fact } from "./fact.js";
import { FactActions } from "./fact-actions.js";
import { Failure } from "./states.js";

/** Two like facts, and the ways to settle them. */
export function ConflictCard({ items: [older, newer], differences }: Conflict): JSX.Element {
  const { wrote } = useSession();
  const { run, busy, problem } = useAction();
  const settle = (text: string, path: string, body: object): Promise<void> =>
    run(() => request(path, { ...body, seen: seenOf(older, newer) }).then(() => wrote({ text })));
  const pathOf = ({ id }: Item, verb: string): string => `graph/nodes/${encodeURIComponent(id)}/${verb}`;
  const keep = (kept: Item, { id }: Item): Promise<void> =>
    differences.length
      ? settle("The other is superseded, and stays as history.", "contribute", {
          learning: kept.text,
          paths: kept.paths,
          supersedes: id,
        })
      : settle("Merged, with the sources of both.", pathOf(kept, "merge"), { other: id });
  const side = (item: Item, other: Item): JSX.Element => (
    <Fact item={item}>
      <FactActions item={item}>
        <button type="button" disabled={busy} onClick={() => keep(item, other)}>
          <Check size={13} />
          {differences.length ? "Only this holds" : "Keep this wording"}
        </button>
      </FactActions>
    </Fact>
  );
  const both = (): Promise<void> => settle("Both are kept.", pathOf(older, "distinct"), { other: newer.id });
  return (
    <section class="card conflict">
      <header>
        <h2>
          {differences.length ? `They differ in ${differences.join(" and ")}` : "They seem to say the same"}
        </h2>
        <button type="button" disabled={busy} onClick={both}>
          Keep both
        </button>
      </header>
      <Failure problem={problem} />
      <ul>
        {side(older, newer)}
        {side(newer, older)}
      </ul>
    </section>
  );
}
