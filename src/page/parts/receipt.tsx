import type { JSX } from "preact";
import { MOST_ENTITY_SOURCES, type PageItem, type PageNode } from "../../graph/page-graph.js";
import { linkTo } from "../route.js";
import { useSession } from "../session.js";
import { counted, day, percent } from "../words.js";
import { Evidence } from "./evidence.js";
import { Paged } from "./paged.js";
import { PathLink } from "./path-link.js";
import { Prose } from "./prose.js";
import { Source, SourceTag } from "./source.js";
import { Succession } from "./succession.js";

const MEANING: Record<string, string> = {
  stale: "Confirm it if it still holds, or edit, supersede or forget it.",
  superseded: "It no longer holds, and agents see it only as history.",
  forgotten: "Agents are not told this, even if it is observed again.",
  withdrawn: "Its source is gone or its code has changed, so agents are not told this.",
};

function validity({ since, until, status }: PageItem): string {
  if (until) return since ? `${day(since)} to ${day(until)}` : `Until ${day(until)}`;
  if (status !== "active" && status !== "stale") return since ? `From ${day(since)}, not now` : "Not now";
  return since ? `Since ${day(since)}` : "Now";
}

function ItemRows({ item }: { item: PageItem }): JSX.Element {
  const { offline } = useSession();
  const topic = item.topic?.join("/");
  return (
    <>
      <div>
        <dt>Valid</dt>
        <dd>{validity(item)}</dd>
      </div>
      {offline && item.broken && (
        <div>
          <dt>Changed</dt>
          <dd>
            <Prose text={item.broken.change} />
            {item.broken.commit && (
              <>
                {" "}
                <SourceTag source={{ kind: "commit", ref: item.broken.commit }} />
              </>
            )}
          </dd>
        </div>
      )}
      {(item.paths.length > 0 || item.globs) && (
        <div>
          <dt>About</dt>
          <dd>
            {item.paths.map((path) => (
              <PathLink key={path} path={path} />
            ))}
            {item.globs?.map((glob) => (
              <span key={glob} class="path">
                {glob}
              </span>
            ))}
          </dd>
        </div>
      )}
      {topic && (
        <div>
          <dt>Topic</dt>
          <dd>
            <a href={linkTo("browse", { by: "topic", at: topic, node: item.id })}>
              {item.topic?.join(" › ")}
            </a>
          </dd>
        </div>
      )}
    </>
  );
}

/** Why a node is believed, and for how long. */
export function Receipt({ node }: { node: PageNode }): JSX.Element {
  const { offline } = useSession();
  const item = node.kind === "item" ? node : undefined;
  const cut = !item && node.sources.length === MOST_ENTITY_SOURCES && node.observations > MOST_ENTITY_SOURCES;
  return (
    <>
      {item && MEANING[item.status] && !(offline && item.status === "stale") && (
        <p class="note">{MEANING[item.status]}</p>
      )}
      {item && <Succession item={item} />}
      {item && !offline && (
        <>
          <h3>Evidence</h3>
          <Evidence item={item} />
        </>
      )}
      <h3>Receipt</h3>
      <dl class="pairs">
        <div>
          <dt>Confidence</dt>
          <dd
            class="confidence"
            title="It rises with independent witnesses, and hardly at all with repetition."
          >
            <progress value={node.confidence} aria-hidden="true" /> {percent(node.confidence)}
          </dd>
        </div>
        <div>
          <dt>Observed</dt>
          <dd>{counted(node.observations, "time")}</dd>
        </div>
        {item && <ItemRows item={item} />}
        {node.kind === "entity" && node.aliases.length > 0 && (
          <div>
            <dt>Also called</dt>
            <dd>{node.aliases.join(", ")}</dd>
          </div>
        )}
        <div>
          <dt>Id</dt>
          <dd class="path">{node.id}</dd>
        </div>
      </dl>
      {node.sources.length > 0 && <h3>{cut ? `The first ${MOST_ENTITY_SOURCES} sources` : "Sources"}</h3>}
      <Paged all={node.sources} size={4} name={node.id}>
        {(shown) => (
          <ul class="sources">
            {shown.map((source) => (
              <Source key={JSON.stringify(source)} source={source} quote={node.label} />
            ))}
          </ul>
        )}
      </Paged>
    </>
  );
}
