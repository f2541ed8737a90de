import { SearchX } from "lucide-preact";
import type { JSX } from "preact";
import type { Bundle } from "../../retrieve/bundle.js";
import { request } from "../api.js";
import { useLoad } from "../requests.js";
import { linkTo } from "../route.js";
import { useSession } from "../session.js";
import { counted } from "../words.js";
import { Fact } from "./fact.js";
import { Prose } from "./prose.js";
import { Quote } from "./quote.js";
import { Empty, Pending } from "./states.js";
import { WrittenAnswer } from "./written-answer.js";

/** The questions that Activity has counted. Following a change or going Back asks no new one. */
const measured = new Set<string>();

export function countAsNew(question: string): void {
  measured.delete(question);
}

function assemble(query: string): Promise<Bundle> {
  const repeat = measured.has(query) || undefined;
  measured.add(query);
  return request("assemble", { query, repeat });
}

export function NothingKnown(): JSX.Element {
  const { offline, graph } = useSession();
  const where = graph.scope.selection ? " in this part of the graph" : "";
  return (
    <Empty Icon={SearchX} title={`Nothing is recorded about that${where}`}>
      Try the words that the code or a commit would use.{" "}
      {!offline && <a href={linkTo("teach")}>If you know the answer, teach it.</a>}
    </Empty>
  );
}

function Findings({ nodes, history, chunks, omitted }: Bundle): JSX.Element {
  const items = [...nodes.filter((node) => node.kind === "item"), ...history];
  return (
    <>
      {items.length > 0 && (
        <ol class="card facts" aria-label="Facts">
          {items.map((item, at) => (
            <Fact key={item.id} item={item} number={at + 1}>
              {item.warning && (
                <p class="caution">
                  <Prose text={item.warning} />
                </p>
              )}
            </Fact>
          ))}
        </ol>
      )}
      {chunks.length > 0 && (
        <section>
          <h2 class="section">From commits and documents</h2>
          <ol class="card facts">
            {chunks.map(({ title, heading, text, source, where, history }, at) => (
              <Quote
                key={`${source.ref} ${text}`}
                number={items.length + at + 1}
                title={heading ?? title}
                text={text}
                source={{ ...source, where }}
                history={history}
              />
            ))}
          </ol>
        </section>
      )}
      {omitted > 0 && (
        <p class="muted left-out">
          An agent's budget has no room for {counted(omitted, "weaker match", "weaker matches")}. A narrower
          question finds them.
        </p>
      )}
    </>
  );
}

/** The bundle for a question. `round` grows each time that it is asked. */
export function Answer({ question, round }: { question: string; round: number }): JSX.Element {
  const { revision } = useSession();
  const { value: bundle, problem } = useLoad(`ask ${question}`, () => assemble(question), [revision, round]);
  if (!bundle) return <Pending problem={problem} />;
  if (!bundle.prompt) return <NothingKnown />;
  return (
    <>
      <WrittenAnswer question={question} prompt={bundle.prompt}>
        <Findings {...bundle} />
      </WrittenAnswer>
      <details>
        <summary>As an agent gets it: {counted(bundle.tokens, "token")}</summary>
        <pre class="source-text">{bundle.prompt}</pre>
      </details>
    </>
  );
}
