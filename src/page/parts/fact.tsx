import type { ComponentChildren, JSX } from "preact";
import type { PageNode } from "../../graph/page-graph.js";
import type { Item } from "../../graph/standing.js";
import { linkWith } from "../route.js";
import { useSession } from "../session.js";
import { day, percent } from "../words.js";
import { TypeLabel, TypeMark } from "./controls.js";
import { Paged } from "./paged.js";
import { PathLink } from "./path-link.js";
import { Prose } from "./prose.js";
import { SourceTag } from "./source.js";

export function StatusBadge({ item }: { item: Item }): JSX.Element {
  return (
    <>
      {item.status !== "active" && <span class={`badge ${item.status}`}>{item.status}</span>}
      {item.pinned && <span class="badge">pinned</span>}
    </>
  );
}

interface FactProps {
  item: Item;
  /** Its citation's number in an answer. */
  number?: number;
  /** It is the one that the keys act on. */
  current?: boolean;
  /** What a click on its words does, in place of opening its receipt. */
  onChoose?(): void;
  children?: ComponentChildren;
}

export function Fact({ item, number, current, onChoose, children }: FactProps): JSX.Element {
  const open = useSession().route.params.get("node") === item.id;
  const choose = (event: Event): void => {
    event.preventDefault();
    onChoose?.();
  };
  const [source] = item.sources;
  const [path, ...others] = item.paths;
  return (
    <li
      class={open ? "fact open" : "fact"}
      id={number ? `cited-${number}` : undefined}
      tabIndex={-1}
      aria-current={current ? "true" : undefined}
    >
      {number !== undefined && <span class="number">{number}</span>}
      <div>
        <a class="fact-text" href={linkWith({ node: item.id })} dir="auto" onClick={onChoose && choose}>
          <Prose text={item.text} />
        </a>
        <p class="meta">
          <TypeLabel type={item.category} />
          <StatusBadge item={item} />
          {item.broken && !current && (
            <span>
              <Prose text={item.broken.change} />
            </span>
          )}
          {path && (
            <span class="path">
              <PathLink path={path} />
              {others.length > 0 && (
                <a class="quiet" href={linkWith({ node: item.id })} title={others.join("\n")}>
                  &nbsp;+{others.length}
                </a>
              )}
            </span>
          )}
          {source && <SourceTag source={source} />}
          {item.since && <span>{day(item.since)}</span>}
          {number !== undefined && <span>{percent(item.confidence)} confidence</span>}
        </p>
        {children}
      </div>
    </li>
  );
}

export function FactList({ items }: { items: readonly Item[] }): JSX.Element {
  return (
    <Paged all={items} name="facts">
      {(shown) => (
        <ul class="card facts">
          {shown.map((item) => (
            <Fact key={item.id} item={item} />
          ))}
        </ul>
      )}
    </Paged>
  );
}

/** A node in a line or two, for narrow lists. */
export function NodeLink({ node, note }: { node: PageNode; note?: string }): JSX.Element {
  return (
    <li>
      <a class="node-link" href={linkWith({ node: node.id })}>
        <TypeMark type={node.type} />
        <span>
          {note && <small>{note} </small>}
          <Prose text={node.label} />
        </span>
      </a>
    </li>
  );
}
