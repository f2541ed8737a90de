import { Waypoints, X } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { type GraphNode, pathOfId } from "../../graph/network.js";
import type { PageNode } from "../../graph/page-graph.js";
import { isWithin } from "../../graph/paths.js";
import type { Graph, Neighbor } from "../graph.js";
import { useRead } from "../requests.js";
import { linkTo, linkToPath, linkWith, replace } from "../route.js";
import { useSession } from "../session.js";
import { TypeLabel } from "./controls.js";
import { NodeLink, StatusBadge } from "./fact.js";
import { FactActions } from "./fact-actions.js";
import { Paged } from "./paged.js";
import { Prose } from "./prose.js";
import { Receipt } from "./receipt.js";
import { Pending } from "./states.js";

const ABSENT = { message: "This copy does not hold that fact." };

function relationOf({ relation, outgoing }: Neighbor): string {
  const words = relation.replaceAll("_", " ");
  if (relation === "mentions") return outgoing ? words : "";
  return outgoing ? `${words} →` : `← ${words}`;
}

function Connections({ id }: { id: string }): JSX.Element | null {
  const neighbors = useSession().graph.neighbors(id);
  if (!neighbors.length) return null;
  return (
    <>
      <h3>Connections</h3>
      <Paged all={neighbors} size={10} name={id}>
        {(shown) => (
          <ul>
            {shown.map((each) => (
              <NodeLink key={relationOf(each) + each.node.id} node={each.node} note={relationOf(each)} />
            ))}
          </ul>
        )}
      </Paged>
    </>
  );
}

/** What the server would find by the start of an id, or by an entity's name. */
function named({ nodes }: Graph, typed: string): PageNode | undefined {
  const name = typed.toLowerCase();
  return [...nodes.values()].find(
    ({ id, kind, label }) =>
      (name.length >= 4 && id.startsWith(name)) || (kind === "entity" && label.toLowerCase() === name),
  );
}

/** The panel for one fact or entity. It takes the focus, and gives it back on closing. */
export function Detail({ id }: { id: string }): JSX.Element {
  const { graph, offline, route } = useSession();
  const held = graph.nodes.get(id) ?? graph.history.get(id) ?? (offline ? named(graph, id) : undefined);
  const path = held || offline ? undefined : `graph/nodes/${encodeURIComponent(id)}`;
  const { value, problem } = useRead<{ node: GraphNode }>(path);
  const found = held ?? value?.node;
  const node = found?.kind === "file" ? undefined : found;
  // A path is no node of the page, but has a place of its own. The graph need not know it, or there may be no server.
  const typed = pathOfId(id) ?? id;
  const anchors =
    offline && !held && graph.items.some(({ paths }) => paths.some((each) => isWithin(each, typed)));
  const unknown = problem?.status === 404 && /[/.]/.test(typed);
  const file = found?.kind === "file" ? found.path : anchors || unknown ? typed : undefined;
  useEffect(() => {
    if (file !== undefined) replace(linkToPath(file, offline));
  }, [file]);
  const panel = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const opener = document.activeElement as HTMLElement | null;
    panel.current?.focus();
    return () => panel.current?.contains(document.activeElement) && opener?.focus({ preventScroll: true });
  }, []);
  return (
    <aside class="detail" aria-label="Details" tabIndex={-1} ref={panel}>
      <header>
        <p class="meta">
          {node && <TypeLabel type={node.type} />}
          {node?.kind === "item" && <StatusBadge item={node} />}
        </p>
        {route.screen !== "graph" && node && graph.nodes.has(node.id) && (
          <a class="icon" title="Show in the graph" href={linkTo("graph", { node: node.id })}>
            <Waypoints size={16} />
          </a>
        )}
        <a class="icon" title="Close" href={linkWith({ node: undefined })}>
          <X size={16} />
        </a>
      </header>
      {node ? (
        <>
          <h2 class={node.kind} dir="auto">
            <Prose text={node.label} />
          </h2>
          {node.kind === "item" && !offline && <FactActions item={node} pinnable />}
          <Receipt node={node} />
          <Connections id={node.id} />
        </>
      ) : (
        <Pending problem={offline ? ABSENT : problem} />
      )}
    </aside>
  );
}
