import { CircleCheck } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Conflict } from "../../engine/curate/conflicts.js";
import type { Item } from "../../graph/standing.js";
import { ConflictCard } from "../parts/conflict.js";
import { Tabs } from "../parts/controls.js";
import { Fact } from "../parts/fact.js";
import { FactActions } from "../parts/fact-actions.js";
import { Prose } from "../parts/prose.js";
import { Empty, Heading, Pending } from "../parts/states.js";
import { useRead } from "../requests.js";
import { linkTo } from "../route.js";
import { useSession } from "../session.js";
import { figure } from "../words.js";

const PAGE = 40;

interface Queue {
  items?: Item[];
  conflicts?: Conflict[];
  total: number;
}

const QUEUES = [
  {
    id: "stale",
    title: "Stale",
    about: "The code behind these facts has changed. Confirm, edit, supersede or forget them.",
    empty: "No fact has outlived its code",
  },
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
] as const;

function Reviewed({ item }: { item: Item }): JSX.Element {
  return (
    <Fact item={item}>
      <FactActions item={item} />
    </Fact>
  );
}

export function Review(): JSX.Element {
  const { route } = useSession();
  const [offsets, setOffsets] = useState<Record<string, number>>({});
  const open = route.params.get("queue");
  const queues = QUEUES.map((queue) => {
    const offset = offsets[queue.id] ?? 0;
    return {
      ...queue,
      offset,
      ...useRead<Queue>(`review/${queue.id}?limit=${PAGE}&offset=${offset}`),
    };
  });
  const current = queues.find(({ id }) => id === open) ?? (queues[0] as (typeof queues)[0]);
  const { id, about, empty, offset, value, problem } = current;
  const tabs = queues.map((queue) => ({
    title: queue.title,
    href: linkTo("review", { queue: queue.id }),
    current: queue === current,
    count: queue.value?.total,
  }));
  const turn = (by: number): void => setOffsets({ ...offsets, [id]: offset + by });
  return (
    <div class="page">
      <Heading title="Review">Agents act on these facts, so put right what is wrong.</Heading>
      <Tabs label="Queues" tabs={tabs} />
      {!value && <Pending problem={problem} />}
      {value?.total === 0 && <Empty Icon={CircleCheck} title={empty} />}
      {value && value.total > 0 && (
        <>
          <p class="muted">
            <Prose text={about} />
          </p>
          {value.items && (
            <ul class="card facts">
              {value.items.map((item) => (
                <Reviewed key={item.id} item={item} />
              ))}
            </ul>
          )}
          {value.conflicts?.map((conflict) => (
            <ConflictCard key={conflict.items.map(({ id }) => id).join()} {...conflict} />
          ))}
          {(value.total > PAGE || offset > 0) && (
            <p class="row pager">
              <button type="button" disabled={offset === 0} onClick={() => turn(-PAGE)}>
                Previous
              </button>
              {figure(Math.min(offset + PAGE, value.total))} of {figure(value.total)}
              <button type="button" disabled={offset + PAGE >= value.total} onClick={() => turn(PAGE)}>
                Next
              </button>
            </p>
          )}
        </>
      )}
    </div>
  );
}
