import type { JSX } from "preact";
import type { Citation } from "../../graph/standing.js";
import { Prose } from "./prose.js";
import { Source } from "./source.js";

/** The end of a line that was broken only for its length. */
const WRAPPED = /(?<=[^\n]{45})\n *(?![\s*#>|`-]|\d+\.)/g;

interface QuoteProps {
  number: number;
  title?: string;
  text: string;
  source?: Citation;
  /** What it says has been superseded. */
  history?: boolean;
}

/** A passage without its title, and with its paragraphs unwrapped. */
export function quotedText(text: string, title?: string): string {
  const rest = title && text.startsWith(title) ? text.slice(title.length) : text.replace(/^#+ .*\n/, "");
  return rest.trim().replace(WRAPPED, " ");
}

/** A passage of a commit or a document, in an answer. */
export function Quote({ number, title, text, source, history }: QuoteProps): JSX.Element {
  return (
    <li class="fact" id={`cited-${number}`} tabIndex={-1}>
      <span class="number">{number}</span>
      <div>
        {title && (
          <strong dir="auto">
            <Prose text={title} />
          </strong>
        )}{" "}
        {history && <small class="badge superseded">superseded</small>}
        <blockquote dir="auto">
          <Prose text={quotedText(text, title)} />
        </blockquote>
        <ul class="sources">{source && <Source source={source} quote={text} />}</ul>
      </div>
    </li>
  );
}
