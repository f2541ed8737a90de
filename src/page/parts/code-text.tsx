import type { JSX } from "preact";

const REORDERING = /([\u202a-\u202e\u2066-\u2069])/;

/** A line of code. A character that would make it read otherwise than it runs is spelled out. */
export function CodeText({ text }: { text: string }): JSX.Element {
  const spelled = (part: string, at: number): JSX.Element | string =>
    at % 2 ? <mark>U+{part.charCodeAt(0).toString(16).toUpperCase()}</mark> : part;
  return <span class="text">{text.split(REORDERING).map(spelled)}</span>;
}
