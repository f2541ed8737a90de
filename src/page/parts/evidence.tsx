import { CircleCheck, CircleDashed, TriangleAlert } from "lucide-preact";
import type { JSX } from "preact";
import type { Grounds } from "../../engine/code/evidence.js";
import type { Excerpt } from "../../engine/code/excerpt.js";
import type { Item } from "../../graph/standing.js";
import { useRead } from "../requests.js";
import { counted, day } from "../words.js";
import { CodeText } from "./code-text.js";
import { PathLink } from "./path-link.js";
import { Prose } from "./prose.js";
import { SourceTag } from "./source.js";
import { Pending } from "./states.js";

const SIGNS = { added: "+", removed: "−" };

/** A diff's line numbers are those of its day, so its link names no line. */
function Lines({ excerpt: { path, lines, more }, diff }: { excerpt: Excerpt; diff?: boolean }): JSX.Element {
  const indent = Math.min(...lines.map(({ text }) => text.search(/\S/)).filter((at) => at >= 0));
  return (
    <figure class="excerpt">
      <figcaption>
        <PathLink path={path} line={diff ? undefined : lines.find(({ marked }) => marked)?.number} />
        {more > 0 && <small>{counted(more, "more line")}</small>}
      </figcaption>
      <div class="code">
        {lines.map(({ number, text, marked, change }, at) => {
          const skips = !diff && number > (lines[at - 1]?.number ?? number) + 1;
          return (
            <div key={at} class={`line ${change ?? (marked ? "marked" : "")} ${skips ? "skips" : ""}`}>
              <span class="gutter">{diff ? change && SIGNS[change] : number}</span>
              <CodeText text={text.slice(indent)} />
            </div>
          );
        })}
      </div>
    </figure>
  );
}

function wordsOf({
  verdict,
  change,
  restsOn,
}: Grounds): [Icon: typeof CircleCheck, title: string, text: string] {
  if (verdict === "broken") return [TriangleAlert, "Its code has changed:", `${change}.`];
  if (change) return [TriangleAlert, "Changed since the last sync:", `${change}.`];
  if (verdict === "holds") return [CircleCheck, "Holds.", `It rests on ${restsOn.join("; ")}.`];
  return [CircleDashed, "Not checked.", "It rests on no particular code."];
}

/** A fact's verdict, the commit that broke it if one did, and its evidence in today's code. */
export function Evidence({ item }: { item: Item }): JSX.Element {
  const { value, problem } = useRead<Grounds>(`graph/nodes/${encodeURIComponent(item.id)}/evidence`);
  if (!value) return <Pending problem={problem} />;
  const { verdict, change, commit, excerpts, elsewhere } = value;
  const [Icon, title, text] = wordsOf(value);
  return (
    <div class="evidence">
      <p class={`verdict ${change ? "broken" : verdict}`}>
        <Icon size={15} />
        <span>
          <strong>{title}</strong> <Prose text={text} />
        </span>
      </p>
      {commit && (
        <div class="breaking">
          <Prose text={commit.subject} />
          <p class="meta">
            <SourceTag source={{ kind: "commit", ref: commit.sha }} />
            <span>{commit.by}</span>
            <span>{day(commit.at)}</span>
          </p>
        </div>
      )}
      {commit?.diff && <Lines excerpt={commit.diff} diff />}
      {commit?.diff && excerpts.length > 0 && <small>Today</small>}
      {excerpts.map((excerpt) => (
        <Lines key={excerpt.path} excerpt={excerpt} />
      ))}
      {elsewhere.length > 0 && (
        <p class="meta">
          Also in{" "}
          {elsewhere.map((path) => (
            <PathLink key={path} path={path} />
          ))}
        </p>
      )}
    </div>
  );
}
