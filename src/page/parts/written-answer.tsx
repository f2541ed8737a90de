import { Sparkles } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import type { Asked } from "../../engine/read/ask.js";
import { type Problem, request } from "../api.js";
import { useKept } from "../kept.js";
import { useAction } from "../requests.js";
import { useSession } from "../session.js";
import { Fact } from "./fact.js";
import { Prose } from "./prose.js";
import { Quote } from "./quote.js";
import { Failure, Pending } from "./states.js";

const NO_MODEL = {
  message: "No model is set up to write answers.",
  hint: "`context-graph setup` chooses one.",
};

function whyNone({ failure, model }: Asked): Problem {
  return failure ?? (model ? { message: `${model} wrote nothing that these facts bear out.` } : NO_MODEL);
}

function Written({ answer = "", citations }: Asked): JSX.Element {
  const { graph } = useSession();
  const part = (text: string, at: number): JSX.Element =>
    at % 2 && citations[Number(text) - 1] ? (
      <button type="button" class="number" onClick={() => document.getElementById(`cited-${text}`)?.focus()}>
        {text}
      </button>
    ) : (
      <Prose text={at % 2 ? `[${text}]` : text} />
    );
  return (
    <>
      <p class="card padded answer">{answer.split(/\[(\d+)\]/).map(part)}</p>
      <ol class="card facts">
        {citations.map(({ number, id = "", text, sources }) => {
          const item = graph.nodes.get(id);
          return item?.kind === "item" ? (
            <Fact key={number} item={item} number={number} />
          ) : (
            <Quote key={number} number={number} text={text} source={sources[0]} />
          );
        })}
      </ol>
    </>
  );
}

interface WrittenAnswerProps {
  question: string;
  /** What a model would be told now. An answer that was written from other facts is not shown. */
  prompt: string;
  /** What stands there until there is an answer. */
  children: ComponentChildren;
}

/** A model is called only when someone asks for that, since it may cost money. */
export function WrittenAnswer({ question, prompt, children }: WrittenAnswerProps): JSX.Element {
  const [last, setLast] = useKept<(Asked & { prompt: string }) | undefined>(`written ${question}`, undefined);
  const { run, busy, problem } = useAction();
  const written = last?.prompt === prompt ? last : undefined;
  const write = (): Promise<void> =>
    run(async () => {
      const asked = await request<Asked>("ask", { question });
      if (!asked.answer) throw whyNone(asked);
      setLast({ ...asked, prompt });
    });
  return (
    <>
      <h2 class="section">
        {written ? `Answer by ${written.model}` : "What is known"}
        <button type="button" disabled={busy} onClick={written ? () => setLast(undefined) : write}>
          {!written && <Sparkles size={13} />}
          {written ? "Show all the facts" : "Write an answer"}
        </button>
      </h2>
      {last && !written && <p class="note">The facts have changed since an answer was written.</p>}
      {busy && <Pending />}
      <Failure problem={problem} />
      {written ? <Written {...written} /> : children}
    </>
  );
}
