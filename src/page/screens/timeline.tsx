import { SearchX } from "lucide-preact";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { MOST_HISTORY, type PageItem } from "../../graph/page-graph.js";
import { type Bar, Bars } from "../parts/bars.js";
import { FilterBox } from "../parts/controls.js";
import { Fact } from "../parts/fact.js";
import { Paged } from "../parts/paged.js";
import { AmongForgotten, Empty, NoFacts } from "../parts/states.js";
import { Succession } from "../parts/succession.js";
import { linkTo, linkWith } from "../route.js";
import { matching } from "../search.js";
import { useParam, useSession } from "../session.js";
import { counted, figure, month } from "../words.js";

const MOST_BARS = 72;

type Dated = PageItem & { since: string };

function monthNumber(iso: string): number {
  return Number(iso.slice(0, 4)) * 12 + Number(iso.slice(5, 7)) - 1;
}

function monthOf(number: number): string {
  return `${String(Math.floor(number / 12)).padStart(4, "0")}-${String((number % 12) + 1).padStart(2, "0")}`;
}

/** One bar for each month, or for each few in a long history. `items` has the newest first. */
function barsOf(items: Dated[], until: string): Bar[] {
  const months = items.map(({ since }) => monthNumber(since));
  const [first = 0, last = 0] = [months.at(-1), months[0]];
  const step = Math.ceil((last - first + 1) / MOST_BARS);
  const counts = new Array<number>(Math.floor((last - first) / step) + 1).fill(0);
  for (const each of months) (counts[Math.floor((each - first) / step)] as number)++;
  return counts.map((value, at) => {
    const [from, to] = [monthOf(first + at * step), monthOf(first + (at + 1) * step - 1)];
    const title = `${month(from)}${step > 1 ? ` to ${month(to)}` : ""}: ${counted(value, "fact")}`;
    return {
      value,
      title,
      href: value ? linkWith({ until: to }) : undefined,
      current: from <= until && until <= to,
    };
  });
}

function Months({ items }: { items: Dated[] }): JSX.Element {
  const months = [...new Set(items.map(({ since }) => since.slice(0, 7)))];
  return (
    <>
      {months.map((each) => (
        <section key={each} class="month">
          <h2>{month(each)}</h2>
          <ul class="card facts">
            {items
              .filter(({ since }) => since.startsWith(each))
              .map((item) => (
                <Fact key={item.id} item={item}>
                  <Succession item={item} />
                </Fact>
              ))}
          </ul>
        </section>
      ))}
    </>
  );
}

export function Timeline(): JSX.Element {
  const { graph, route } = useSession();
  const [typed, setTyped] = useParam("q");
  const dated = useMemo(
    () =>
      [...graph.items, ...graph.history.values()]
        .filter((item): item is Dated => /^\d{4}-(0[1-9]|1[0-2])/.test(item.since ?? ""))
        .sort((a, b) => Number(a.since < b.since) - Number(a.since > b.since)),
    [graph],
  );
  const undated = graph.items.length + graph.history.size - dated.length;
  if (!dated.length && !undated) return <NoFacts />;
  const until = route.params.get("until") ?? "";
  const items = matching(dated, typed);
  const [newest, oldest] = [items[0], items.at(-1)];
  return (
    <div class="page wide">
      <header class="heading split">
        <div>
          <h1>Timeline</h1>
          <p>
            {until ? `Up to ${month(until)}. ` : "When each fact began to hold, with those since superseded."}
            {until && <a href={linkWith({ until: undefined })}>Show the newest</a>}
          </p>
        </div>
        <FilterBox label="Filter" value={typed} onChange={setTyped} />
      </header>
      {newest && oldest ? (
        <>
          <div class="card padded">
            <Bars
              label="Facts over time"
              bars={barsOf(items, until)}
              ends={[month(oldest.since), month(newest.since)]}
            />
          </div>
          <Paged all={items.filter(({ since }) => !until || since.slice(0, 7) <= until)}>
            {(shown) => <Months items={shown} />}
          </Paged>
        </>
      ) : (
        <Empty Icon={SearchX} title="No fact has all those words">
          Try fewer words. <AmongForgotten typed={typed} />
        </Empty>
      )}
      {undated > 0 && (
        <p class="muted left-out">
          Left out for lack of a date: <a href={linkTo("browse")}>{counted(undated, "fact")}</a>.
        </p>
      )}
      {graph.history.size >= MOST_HISTORY && (
        <p class="muted left-out">
          Of the superseded facts, this page holds the newest {figure(MOST_HISTORY)}.
        </p>
      )}
    </div>
  );
}
