import { CircleCheck, SearchX } from "lucide-preact";
import type { JSX } from "preact";
import type { Conflict } from "../../engine/curate/conflicts.js";
import type { Item } from "../../graph/standing.js";
import { ConflictCard } from "../parts/conflict.js";
import { FilterBox } from "../parts/controls.js";
import { Fact } from "../parts/fact.js";
import { FactActions } from "../parts/fact-actions.js";
import { More } from "../parts/paged.js";
import { Prose } from "../parts/prose.js";
import { Empty, Pending } from "../parts/states.js";
import { useList } from "../requests.js";
import { useParam } from "../session.js";

export const LISTS = [
  {
    id: "conflicts",
    title: "Conflicting",
    about: "These facts are much alike, and an agent may be told both.",
    empty: "No two facts seem to disagree",
  },
  {
    id: "unpublished",
    title: "Unpublished",
    about:
      "These changes are in the inbox, where queries already see them. `context-graph sync` publishes them.",
    empty: "Everything is published",
  },
  {
    id: "forgotten",
    title: "Forgotten",
    about: "Someone dropped these. No agent is told them until they are restored.",
    empty: "No fact is forgotten",
    searchable: true,
  },
  {
    id: "withdrawn",
    title: "Withdrawn",
    about: "These were mined, and their code or source is gone. Restore one that still holds.",
    empty: "No fact is withdrawn",
    searchable: true,
  },
];

interface Listed {
  items?: Item[];
  conflicts?: Conflict[];
  total: number;
}

/** One of Review's lists beside the queue. */
export function List({ id, about, empty, searchable }: (typeof LISTS)[number]): JSX.Element {
  const [q, setQ] = useParam("q");
  const path = `review/${id}${searchable ? `?${new URLSearchParams({ q })}` : ""}`;
  const { value, problem, more } = useList<Listed>(path, id === "conflicts" ? id : "items");
  const { items = [], conflicts = [], total = 0 } = value ?? {};
  return (
    <>
      {(total > 0 || q || (searchable && !value)) && (
        <div class="heading split">
          <p>
            <Prose text={about} />
          </p>
          {searchable && <FilterBox label="Filter" value={q} onChange={setQ} />}
        </div>
      )}
      {!value && <Pending problem={problem} />}
      {value?.total === 0 && (
        <Empty Icon={q ? SearchX : CircleCheck} title={q ? "No fact here has all those words" : empty} />
      )}
      {items.length > 0 && (
        <ul class="card facts">
          {items.map((item) => (
            <Fact key={item.id} item={item}>
              <FactActions item={item} />
            </Fact>
          ))}
        </ul>
      )}
      {conflicts.map((conflict) => (
        <ConflictCard key={conflict.items.map((item) => item.id).join()} {...conflict} />
      ))}
      <More left={total - items.length - conflicts.length} onClick={more} />
    </>
  );
}
