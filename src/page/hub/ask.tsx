import { CornerDownLeft, Search, SearchX } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import type { Precedent } from "../../engine/explore/precedents.js";
import type { Bundle } from "../../retrieve/bundle.js";
import { request } from "../api.js";
import { Prose } from "../parts/prose.js";
import { Empty, Pending } from "../parts/states.js";
import { useLoad } from "../requests.js";
import { go, linkTo, linkWith } from "../route.js";
import { counted, day } from "../words.js";
import { Cited, Fact, Passage } from "./findings.js";
import { RepositoryList } from "./repositories.js";
import { PickerHeading, useView } from "./view.js";

const PRECEDENTS = 10;

interface QuestionProps<Result> {
  placeholder: string;
  path: string;
  body(question: string): object;
  children(result: Result): ComponentChildren;
}

/** A box, and what the server says to it about the chosen repositories. */
function Question<Result>({ placeholder, path, body, children }: QuestionProps<Result>): JSX.Element {
  const { params, within } = useView();
  const question = params.get("q")?.trim() ?? "";
  const [round, setRound] = useState(0);
  const load = (): Promise<Result & { warnings?: string[] }> =>
    request(path, { ...body(question), repositories: within ? [within] : undefined });
  const { value, problem } = useLoad(question && `${path} ${within} ${question}`, load, [round]);
  const submit = (event: JSX.TargetedSubmitEvent<HTMLFormElement>): void => {
    event.preventDefault();
    const asked = String(new FormData(event.currentTarget).get("q")).trim();
    if (asked === question) setRound(round + 1);
    go(linkWith({ q: asked }));
  };
  return (
    <>
      <form class="question" onSubmit={submit}>
        <Search size={18} />
        <input
          key={question}
          name="q"
          type="search"
          aria-label="Question"
          placeholder={placeholder}
          defaultValue={question}
        />
        <button type="submit" class="primary">
          Ask <CornerDownLeft size={13} />
        </button>
      </form>
      {value?.warnings?.map((warning) => (
        <p key={warning} class="note">
          <Prose text={warning} />
        </p>
      ))}
      {!question ? <RepositoryList /> : value ? children(value) : <Pending problem={problem} />}
    </>
  );
}

function Answer({ nodes, history, chunks, prompt, tokens }: Bundle): JSX.Element {
  const items = [...nodes.filter((node) => node.kind === "item"), ...history];
  if (!items.length && !chunks.length) {
    return (
      <Empty Icon={SearchX} title="Nothing is recorded about that">
        Try the words that the code or a commit would use.
      </Empty>
    );
  }
  const found = [
    ...items.map((item) => ({ ...item, shown: <Fact key={item.id} item={item} warning={item.warning} /> })),
    ...chunks.map((chunk) => ({
      ...chunk,
      shown: <Passage key={`${chunk.citations} ${chunk.text}`} {...chunk} />,
    })),
  ];
  return (
    <>
      <ol class="card facts" aria-label="Findings">
        {found.sort((a, b) => b.score - a.score).map(({ shown }) => shown)}
      </ol>
      <details>
        <summary>As an agent gets it: {counted(tokens, "token")}</summary>
        <pre class="source-text">{prompt}</pre>
      </details>
    </>
  );
}

export function Ask(): JSX.Element {
  return (
    <div class="page">
      <PickerHeading title="Ask across repositories">
        Facts, commits and documents, each with its repository.
      </PickerHeading>
      <Question placeholder="Why did we move off Redis?" path="assemble" body={(query) => ({ query })}>
        {(bundle: Bundle) => <Answer {...bundle} />}
      </Question>
    </div>
  );
}

function Fate({ item, outcome, successors, overruledBy }: Precedent): JSX.Element | null {
  if (outcome === "holds") return null;
  if (outcome === "removed") return <p class="succession">The code that it was about is gone.</p>;
  const taken = !successors.length && overruledBy;
  const later = taken ? [taken.title] : successors.map(({ text }) => text);
  return (
    <div class="succession">
      <Prose
        text={`Superseded${item.until ? ` on ${day(item.until)}` : ""}${later.length ? ` by: ${later.join(" Then by: ")}` : "."}`}
      />
      {taken && (
        <p class="meta">
          <Cited source={taken} />
        </p>
      )}
    </div>
  );
}

export function Precedents(): JSX.Element {
  const { params } = useView();
  return (
    <div class="page">
      <PickerHeading title="Has any team tried this?">
        Past decisions like yours, and what became of them.
      </PickerHeading>
      <Question
        placeholder="Use Redis for job locks"
        path="precedents"
        body={(text) => ({ text, limit: PRECEDENTS })}
      >
        {({ precedents }: { precedents: Precedent[] }) =>
          precedents.length ? (
            <ol class="card facts" aria-label="Precedents">
              {precedents.map((each) => (
                <Fact key={each.item.id} item={each.item} warning={each.warning}>
                  <Fate {...each} />
                </Fact>
              ))}
            </ol>
          ) : (
            <Empty Icon={SearchX} title="No precedent">
              <a href={linkTo("ask", Object.fromEntries(params))}>Search commits and documents too.</a>
            </Empty>
          )
        }
      </Question>
    </div>
  );
}
