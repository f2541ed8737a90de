import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Counts } from "../../replica/graph.js";
import { request } from "../api.js";
import { Tabs } from "../parts/controls.js";
import { PathLink } from "../parts/path-link.js";
import { Heading } from "../parts/states.js";
import { LIST_STEP, useLoad, useRead } from "../requests.js";
import { LISTS, List } from "../review/lists.js";
import { useQueue } from "../review/queue.js";
import { Walk } from "../review/walk.js";
import { linkTo } from "../route.js";
import { useSession } from "../session.js";

const PAUSE_MS = 1000;
/** As the list asks for them, so that the server searches once for both. */
const CONFLICTS = `review/conflicts?limit=${LIST_STEP}`;

/** Looking for conflicts is slow, so their count waits for a pause in the changes. */
function useConflictCount(): number | undefined {
  const { revision } = useSession();
  const [paused, setPaused] = useState(revision);
  useEffect(() => {
    const timer = setTimeout(() => setPaused(revision), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [revision]);
  return useLoad(CONFLICTS, () => request<{ total: number }>(CONFLICTS), [paused]).value?.total;
}

export function Review(): JSX.Element {
  const { params } = useSession().route;
  const about = params.get("path") ?? "";
  const queue = useQueue(about);
  const counts: Record<string, number | undefined> = {
    ...useRead<Counts>("graph/stats").value?.byStatus,
    unpublished: useRead<{ total: number }>("review/unpublished?limit=1").value?.total,
    conflicts: useConflictCount(),
  };
  const list = LISTS.find(({ id }) => id === params.get("queue"));
  const tabs = [
    { title: "To review", href: linkTo("review"), current: !list, count: queue.value?.total },
    ...LISTS.map(({ id, title }) => ({
      title,
      href: linkTo("review", { queue: id }),
      current: id === list?.id,
      count: counts[id],
    })),
  ];
  return (
    <div class="page">
      <Heading title="Review">
        {about ? (
          <>
            Only the facts about <PathLink path={about} />. <a href={linkTo("review")}>Review them all</a>
          </>
        ) : (
          "Agents act on these facts, so put right what is wrong."
        )}
      </Heading>
      <Tabs label="Queues" tabs={tabs} />
      {list ? <List key={list.id} {...list} /> : <Walk queue={queue} />}
    </div>
  );
}
