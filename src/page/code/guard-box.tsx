import { CircleCheck, TriangleAlert } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Guarded } from "../../engine/guard/check.js";
import type { Warning } from "../../guard/finding.js";
import { request } from "../api.js";
import { useKept } from "../kept.js";
import { PathLink } from "../parts/path-link.js";
import { Prose } from "../parts/prose.js";
import { Source } from "../parts/source.js";
import { Failure, Pending } from "../parts/states.js";
import { useAction } from "../requests.js";
import { counted } from "../words.js";

const KINDS: Record<Warning["kind"], string> = {
  undo: "Undoes a commit",
  reland: "Brings back what was removed",
  dependency: "A dependency that was held back",
  fact: "Changes what a fact rests on",
  rule: "Goes against a rule",
};

function WarningRow({ kind, path, line, message, sources }: Warning): JSX.Element {
  // The last line says where to read more, which the sources do here.
  const [claim = "", ...reasons] = message.split("\n").filter((each) => !each.startsWith("More: "));
  return (
    <li class="fact">
      <TriangleAlert size={16} />
      <div>
        <strong>
          <Prose text={claim} />
        </strong>
        <blockquote dir="auto">
          <Prose text={reasons.join("\n")} />
        </blockquote>
        <p class="meta">
          <span>{KINDS[kind]}</span>
          <PathLink path={path} line={line} />
        </p>
        <ul class="sources">
          {sources.map((source) => (
            <Source key={source.ref} source={source} />
          ))}
        </ul>
      </div>
    </li>
  );
}

function Outcome({ warnings, history, of }: Guarded & { of: string }): JSX.Element {
  const partly = history.shallow || history.unfinished || history.missing > 0;
  const Icon = warnings.length ? TriangleAlert : CircleCheck;
  return (
    <div class="outcome" role="status">
      <p class={`verdict ${warnings.length ? "broken" : "holds"}`}>
        <Icon size={15} />
        <span>
          <strong>
            {of} goes against {warnings.length ? counted(warnings.length, "lesson") : "no lesson"}.
          </strong>{" "}
          The guard read {counted(history.commits, "commit")}
          {partly && ", and this clone lacks some of the history"}.
        </span>
      </p>
      {warnings.length > 0 && (
        <ul class="card facts">
          {warnings.map((warning) => (
            <WarningRow key={`${warning.id} ${warning.path} ${warning.line}`} {...warning} />
          ))}
        </ul>
      )}
    </div>
  );
}

/** Checks a pasted diff. The diff and its warnings stay while someone opens the files that they name. */
export function GuardBox(): JSX.Element {
  const [patch, setPatch] = useKept("guard patch", "");
  const [outcome, setOutcome] = useKept<(Guarded & { of: string }) | undefined>("guard outcome", undefined);
  const { run, busy, problem } = useAction();
  const form = useRef<HTMLFormElement>(null);
  // It may be opened from far down a file. A link to a line scrolls after this.
  useEffect(() => form.current?.scrollIntoView({ block: "end" }), []);
  const check = (of: string, change: object): Promise<void> =>
    run(async () => {
      setOutcome(undefined);
      setOutcome({ ...(await request<Guarded>("guard", change)), of });
    });
  const submit = (event: Event): void => {
    event.preventDefault();
    void check("The diff", { patch });
  };
  return (
    <form ref={form} class="card padded guard" aria-label="Guard" onSubmit={submit}>
      <textarea
        aria-label="Diff"
        rows={7}
        spellcheck={false}
        wrap="off"
        placeholder="Paste the output of git diff, to see which lessons it goes against."
        value={patch}
        onInput={({ currentTarget }) => {
          setPatch(currentTarget.value);
          setOutcome(undefined);
        }}
      />
      <div class="row">
        <button type="submit" class="primary" disabled={busy || !patch.trim()}>
          Check the diff
        </button>
        <button type="button" disabled={busy} onClick={() => check("The work tree", {})}>
          Check the work tree
        </button>
      </div>
      {busy && <Pending />}
      <Failure problem={problem} />
      {outcome && <Outcome {...outcome} />}
    </form>
  );
}
