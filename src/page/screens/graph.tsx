import { Maximize, Minus, Plus, X } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { PageNode } from "../../graph/page-graph.js";
import { GraphCanvas } from "../map/canvas.js";
import type { Cluster } from "../map/clusters.js";
import { type Body, type Layout, layOut, type Point, type Spot } from "../map/layout.js";
import { FilterBox, TypeMark } from "../parts/controls.js";
import { NodeLink } from "../parts/fact.js";
import { Paged } from "../parts/paged.js";
import { Prose } from "../parts/prose.js";
import { NoFacts } from "../parts/states.js";
import { go, linkTo, linkWith } from "../route.js";
import { matching } from "../search.js";
import { useParam, useSession } from "../session.js";
import { clipped, counted, figure } from "../words.js";

interface LegendProps {
  nodes: PageNode[];
  hidden: string[];
  onChange(hidden: string[]): void;
}

function Legend({ nodes, hidden, onChange }: LegendProps): JSX.Element {
  const counts = useMemo(() => {
    const counts = new Map<string, number>();
    for (const node of nodes) counts.set(node.type, (counts.get(node.type) ?? 0) + 1);
    return [...counts].sort(([a, m], [b, n]) => Number(a < "a") - Number(b < "a") || n - m);
  }, [nodes]);
  return (
    <fieldset class="legend" aria-label="Types to show">
      {counts.map(([type, count]) => (
        <button
          key={type}
          type="button"
          aria-pressed={!hidden.includes(type)}
          onClick={() =>
            onChange(hidden.includes(type) ? hidden.filter((each) => each !== type) : [...hidden, type])
          }
        >
          <TypeMark type={type} />
          {type} <small>{figure(count)}</small>
        </button>
      ))}
    </fieldset>
  );
}

/** A node is drawn once, so a group may lack some of what its folder or topic has. */
function Remainder({ kind, at, members, whole }: Cluster): JSX.Element | null {
  if (members.length >= whole) return null;
  const all = linkTo("browse", { by: kind === "topic" ? kind : undefined, at });
  return (
    <p class="muted left-out">
      {figure(members.length)} of {figure(whole)}. The others are drawn elsewhere.{" "}
      {kind !== "type" && <a href={all}>Browse them all</a>}
    </p>
  );
}

interface ListingProps {
  title: string;
  nodes: PageNode[];
  onClose(): void;
  children: ComponentChildren;
}

function Listing({ title, nodes, onClose, children }: ListingProps): JSX.Element {
  return (
    <section class="listing" aria-label={title}>
      <header>
        <h2>{title}</h2>
        <button type="button" class="icon" title="Back to the overview" onClick={onClose}>
          <X size={15} />
        </button>
      </header>
      {children}
      <Paged all={nodes}>
        {(shown) => (
          <ul>
            {shown.map((node) => (
              <NodeLink key={node.id} node={node} />
            ))}
          </ul>
        )}
      </Paged>
    </section>
  );
}

function Tip({ over, at, room }: { over: Spot | Body; at: Point; room: HTMLElement }): JSX.Element {
  const shift = (place: number, size: number): string => (place > size / 2 ? "calc(-100% - 14px)" : "14px");
  const translate = `${shift(at.x, room.clientWidth)} ${shift(at.y, room.clientHeight)}`;
  return (
    <div class="tip" style={{ left: `${at.x}px`, top: `${at.y}px`, translate }}>
      {"node" in over ? (
        <Prose text={clipped(over.node.label, 260)} />
      ) : (
        `${over.cluster?.at || over.cluster?.name}: ${figure(over.spots.length)} of ${counted(over.cluster?.whole ?? 0, "node")}`
      )}
    </div>
  );
}

function GraphView(): JSX.Element {
  const { graph, route, dark } = useSession();
  const [typed, setTyped] = useParam("q");
  const [hide, setHide] = useParam("hide");
  const hidden = useMemo(() => hide.split(",").filter(Boolean), [hide]);
  const expanded = route.params.get("group");
  const [tip, setTip] = useState<{ over: Spot | Body; at: Point }>();
  const element = useRef<HTMLCanvasElement>(null);
  const canvas = useRef<GraphCanvas>();
  const last = useRef<Layout>();

  const all = useMemo(() => [...graph.nodes.values()], [graph]);
  const nodes = useMemo(() => all.filter((node) => !hidden.includes(node.type)), [all, hidden]);
  const layout = useMemo(() => layOut(graph, nodes, last.current), [nodes]);
  const found = useMemo(() => (typed.trim() ? matching(nodes, typed) : undefined), [nodes, typed]);
  const selected = route.params.get("node") ?? undefined;
  const cluster = layout.bodies.find(({ key }) => key === expanded)?.cluster;
  last.current = layout;

  useLayoutEffect(() => {
    const onPick = (picked?: Spot | Body): void => {
      if (!picked || "node" in picked) go(linkWith({ node: picked?.node.id }));
      else if (picked.spots.length) go(linkWith({ group: picked.key, q: undefined }));
    };
    const onHover = (over: Spot | Body | undefined, at: Point): void => setTip(over && { over, at });
    canvas.current = new GraphCanvas(
      element.current as HTMLCanvasElement,
      { graph, layout },
      { onPick, onHover },
    );
    return () => canvas.current?.close();
  }, []);
  useEffect(() => {
    canvas.current?.show({ graph, layout, selected, matches: found && new Set(found.map(({ id }) => id)) });
  }, [layout, selected, found, dark]);
  // These wait for the list or the panel to have taken its room.
  useEffect(() => canvas.current?.reveal(selected ?? ""), [selected]);
  useEffect(() => {
    const body = layout.bodies.find(({ key }) => key === expanded);
    if (body) canvas.current?.expand(body);
  }, [expanded]);

  const overview = (): void => {
    go(linkWith({ q: undefined, group: undefined }));
    canvas.current?.fit();
  };
  const listed = found ?? cluster?.members;
  const title = found ? counted(found.length, "match", "matches") : (cluster?.name ?? "");
  return (
    <div class="map">
      <header>
        <FilterBox label="Search the graph" value={typed} onChange={setTyped} />
        <Legend nodes={all} hidden={hidden} onChange={(types) => setHide(types.join())} />
      </header>
      {listed && (
        <Listing key={title} title={title} nodes={listed} onClose={overview}>
          {!found && cluster && <Remainder {...cluster} />}
        </Listing>
      )}
      <div class="stage">
        <canvas ref={element} tabIndex={0} aria-label="The graph. Arrow keys move it; plus and minus zoom." />
        {tip && element.current && <Tip {...tip} room={element.current} />}
        <p class="hint">
          Each fact is drawn once, in its folder or topic. Click a group to expand it; scroll to zoom.
        </p>
        <div class="zoom">
          <button type="button" class="icon" title="Zoom in" onClick={() => canvas.current?.zoomBy(1.8)}>
            <Plus size={16} />
          </button>
          <button type="button" class="icon" title="Zoom out" onClick={() => canvas.current?.zoomBy(1 / 1.8)}>
            <Minus size={16} />
          </button>
          <button type="button" class="icon" title="Show everything" onClick={overview}>
            <Maximize size={15} />
          </button>
        </div>
      </div>
    </div>
  );
}

export function GraphScreen(): JSX.Element {
  return useSession().graph.nodes.size ? <GraphView /> : <NoFacts />;
}
