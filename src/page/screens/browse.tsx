import { ChevronRight, SearchX } from "lucide-preact";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { PageItem } from "../../graph/page-graph.js";
import { isWithin } from "../../graph/paths.js";
import { FilterBox, Tabs } from "../parts/controls.js";
import { FactList } from "../parts/fact.js";
import { Paged } from "../parts/paged.js";
import { AmongForgotten, Empty, NoFacts } from "../parts/states.js";
import { linkTo, linkToPath, linkWith } from "../route.js";
import { matching } from "../search.js";
import { useParam, useSession } from "../session.js";
import { type Branch, folderTrails, topicTrail, treeOf, wayTo } from "../tree.js";
import { counted, figure } from "../words.js";

type Items = Branch<PageItem>;

/** The way to the chosen branch is unfolded, and so is the top when it is short. */
function Branches({ of, way }: { of: Items; way: Items[] }): JSX.Element {
  const unfolded = (branch: Items): boolean => way.includes(branch) || (!of.key && of.children.length <= 4);
  return (
    <Paged
      all={of.children}
      name={`tree ${of.key}`}
      size={Math.max(25, of.children.findIndex((child) => way.includes(child)) + 1)}
    >
      {(shown) => (
        <ul>
          {shown.map((branch) => (
            <li key={branch.key}>
              <a
                href={linkWith({ at: branch.key })}
                title={branch.name}
                aria-current={branch === way.at(-1) ? "true" : undefined}
              >
                <ChevronRight
                  size={13}
                  class={!branch.children.length ? "leaf" : unfolded(branch) ? "down" : ""}
                />
                <span>{branch.name}</span>
                <small>{figure(branch.nodes.size)}</small>
              </a>
              {unfolded(branch) && <Branches of={branch} way={way} />}
            </li>
          ))}
        </ul>
      )}
    </Paged>
  );
}

export function Browse(): JSX.Element {
  const { graph, route, offline } = useSession();
  const [typed, setTyped] = useParam("q");
  const byTopic = route.params.get("by") === "topic";
  const root = useMemo(
    () =>
      byTopic ? treeOf(graph.items, (item) => [topicTrail(item)], " › ") : treeOf(graph.items, folderTrails),
    [graph, byTopic],
  );
  if (!graph.items.length) return <NoFacts />;
  const at = route.params.get("at") ?? "";
  const way = wayTo(root, at);
  const chosen = way.at(-1) ?? root;
  const items = matching([...chosen.nodes], typed);
  const tabs = [
    { title: "Folders", href: linkWith({ by: undefined, at: undefined }), current: !byTopic },
    { title: "Topics", href: linkWith({ by: "topic", at: undefined }), current: byTopic },
  ];
  return (
    <div class="browse">
      <div class="tree">
        <Tabs label="Browse by" tabs={tabs} />
        <nav aria-label={byTopic ? "Topics" : "Folders"}>
          <a href={linkWith({ at: undefined })} aria-current={way.length ? undefined : "true"}>
            <span>All facts</span>
            <small>{figure(root.nodes.size)}</small>
          </a>
          <Branches of={root} way={way} />
        </nav>
      </div>
      <div class="page scroller" key={chosen.key}>
        <header class="heading split">
          <div>
            <h1>{(byTopic ? way.map(({ name }) => name).join(" › ") : chosen.key) || "All facts"}</h1>
            <p>
              {typed.trim() && `${figure(items.length)} of `}
              {counted(chosen.nodes.size, "fact")}, the best first.{" "}
              {!offline && !byTopic && chosen.key && (
                <>
                  <a href={linkToPath(chosen.key, false)}>See the code</a> or{" "}
                  <a href={linkTo("review", { path: chosen.key })}>review them</a>.
                </>
              )}
            </p>
          </div>
          <FilterBox label="Filter" value={typed} onChange={setTyped} />
        </header>
        {!isWithin(chosen.key, at) && (
          <p class="note">
            No fact is filed under <code>{at}</code>, so these are the nearest.
          </p>
        )}
        {items.length ? (
          <FactList items={items} />
        ) : (
          <Empty Icon={SearchX} title="No fact here has all those words">
            Try fewer words, or <a href={linkTo("ask", { q: typed })}>ask it as a question</a>.{" "}
            <AmongForgotten typed={typed} />
          </Empty>
        )}
      </div>
    </div>
  );
}
