import { CornerDownLeft, Search } from "lucide-preact";
import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { Answer, countAsNew, NothingKnown } from "../parts/answer.js";
import { TypeMark } from "../parts/controls.js";
import { Fact, FactList } from "../parts/fact.js";
import { Paged } from "../parts/paged.js";
import { NoFacts } from "../parts/states.js";
import { go, linkTo } from "../route.js";
import { closest } from "../search.js";
import { useSession } from "../session.js";
import { counted } from "../words.js";

const SUGGESTIONS = 8;
const FIRST_FACTS = 5;
const OFFLINE_PAGE = 12;

function Welcome(): JSX.Element {
  const { graph } = useSession();
  const names = useMemo(
    () =>
      [...graph.nodes.values()]
        .filter(({ kind }) => kind === "entity")
        .map((node) => ({
          node,
          facts: graph.neighbors(node.id).filter(({ node }) => node.kind === "item").length,
        }))
        .filter(({ facts }) => facts > 1)
        .sort((a, b) => b.facts - a.facts)
        .slice(0, SUGGESTIONS),
    [graph],
  );
  if (!graph.items.length) return <NoFacts />;
  return (
    <>
      {names.length > 0 && (
        <nav class="chips" aria-label="Things to ask about">
          {names.map(({ node: { id, label, type } }) => (
            <a key={id} class="button" href={linkTo("ask", { q: label })}>
              <TypeMark type={type} />
              {label}
            </a>
          ))}
        </nav>
      )}
      <section>
        <h2 class="section">
          Worth knowing first <a href={linkTo("browse")}>Browse {counted(graph.items.length, "fact")}</a>
        </h2>
        <FactList items={graph.items.slice(0, FIRST_FACTS)} />
      </section>
    </>
  );
}

function OfflineAnswer({ question }: { question: string }): JSX.Element {
  const { graph } = useSession();
  const items = useMemo(() => closest(graph.items, question, graph.items.length), [graph, question]);
  if (!items.length) return <NothingKnown />;
  return (
    <section>
      <h2 class="section">
        Facts <small>This offline copy matches words, and searches facts alone</small>
      </h2>
      <Paged all={items} size={OFFLINE_PAGE}>
        {(shown) => (
          <ol class="card facts">
            {shown.map((item, at) => (
              <Fact key={item.id} item={item} number={at + 1} />
            ))}
          </ol>
        )}
      </Paged>
    </section>
  );
}

export function Ask(): JSX.Element {
  const { graph, route, offline } = useSession();
  const question = route.params.get("q")?.trim() ?? "";
  const box = useRef<HTMLInputElement>(null);
  const [round, setRound] = useState(0);
  // The box follows the address, and a live update leaves alone what is being typed.
  useLayoutEffect(() => {
    if (box.current) box.current.value = question;
  }, [question]);
  const submit = (event: Event): void => {
    event.preventDefault();
    const asked = box.current?.value.trim() ?? "";
    countAsNew(asked);
    if (asked === question) setRound(round + 1);
    go(linkTo("ask", { q: asked }));
    box.current?.blur();
  };
  const Result = offline ? OfflineAnswer : Answer;
  return (
    <div class="page">
      <header class="heading">
        <h1>Ask about {graph.project.name}</h1>
        <p>See what an agent would be told, and where each fact comes from.</p>
      </header>
      <form class="question" onSubmit={submit}>
        <Search size={18} />
        <input ref={box} type="search" aria-label="Question" placeholder="Why is it built this way?" />
        <button type="submit" class="primary">
          Ask <CornerDownLeft size={13} />
        </button>
      </form>
      {question ? <Result key={question} question={question} round={round} /> : <Welcome />}
    </div>
  );
}
