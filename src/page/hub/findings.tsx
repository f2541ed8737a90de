import type { ComponentChildren, JSX } from "preact";
import { webAddress } from "../../graph/citation.js";
import { fileLink } from "../../graph/forge-links.js";
import type { Citation, Item } from "../../graph/standing.js";
import type { Chunk } from "../../retrieve/bundle.js";
import { TypeLabel } from "../parts/controls.js";
import { StatusBadge } from "../parts/fact.js";
import { Prose } from "../parts/prose.js";
import { quotedText } from "../parts/quote.js";
import { ForgeLink, Named, nameOf } from "../parts/source.js";
import { counted, day, percent } from "../words.js";
import { RepositoryTag, useView } from "./view.js";

const MOST_SOURCES = 20;

/** A source, which leads to its own repository's forge. */
export function Cited({ source }: { source: Citation }): JSX.Element {
  return (
    <>
      <Named source={source} name={nameOf(source)} />
      {[source.by, source.at && day(source.at)].map((part) => part && <span key={part}>{part}</span>)}
      <ForgeLink href={webAddress(source.url)} />
    </>
  );
}

export function Sources({ sources }: { sources: Citation[] }): JSX.Element {
  return (
    <ul>
      {sources.slice(0, MOST_SOURCES).map((source) => (
        <li class="meta" key={JSON.stringify(source)}>
          <RepositoryTag name={source.repository} />
          <Cited source={source} />
        </li>
      ))}
    </ul>
  );
}

function Receipt({ item }: { item: Item }): JSX.Element {
  const hosting = useView().repositories.find(({ name }) => name === item.repository) ?? {};
  const { since, until } = item;
  const paths = item.paths.map((path) => (
    <a key={path} class="path" href={fileLink(hosting, path)} target="_blank" rel="noreferrer">
      {path}
    </a>
  ));
  const rows: [string, ComponentChildren][] = [
    ["Confidence", `${percent(item.confidence)}, from ${counted(item.observations, "observation")}`],
    ["Held", [since && `from ${day(since)}`, until && `until ${day(until)}`].filter(Boolean).join(" ")],
    ["Changed", item.broken && <Prose text={item.broken.change} />],
    ["About", paths.length > 0 && paths],
    ["Sources", <Sources key="sources" sources={item.sources} />],
    ["Id", item.id],
  ];
  return (
    <details class="receipt">
      <summary>Receipt</summary>
      <dl class="pairs">
        {rows.map(
          ([name, value]) =>
            value && (
              <div key={name}>
                <dt>{name}</dt>
                <dd>{value}</dd>
              </div>
            ),
        )}
      </dl>
    </details>
  );
}

export function Fact({
  item,
  warning,
  children,
}: {
  item: Item;
  warning?: string;
  children?: ComponentChildren;
}): JSX.Element {
  const [source] = item.sources;
  return (
    <li class="fact">
      <div>
        <p dir="auto">
          <Prose text={item.text} />
        </p>
        <p class="meta">
          <RepositoryTag name={item.repository} />
          <TypeLabel type={item.category} />
          <StatusBadge item={item} />
          {source && <Cited source={source} />}
        </p>
        {warning && (
          <p class="caution">
            <Prose text={warning} />
          </p>
        )}
        {children}
        <Receipt item={item} />
      </div>
    </li>
  );
}

export function Passage({ title, heading = title, text, source, history }: Chunk): JSX.Element {
  return (
    <li class="fact">
      <div>
        <strong dir="auto">
          <Prose text={heading} />
        </strong>{" "}
        {history && <small class="badge superseded">superseded</small>}
        <blockquote dir="auto">
          <Prose text={quotedText(text, heading)} />
        </blockquote>
        <Sources sources={[source]} />
      </div>
    </li>
  );
}
