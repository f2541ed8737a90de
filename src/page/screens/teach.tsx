import type { JSX } from "preact";
import { useKept } from "../kept.js";
import { addNote } from "../notes.js";
import { FactList } from "../parts/fact.js";
import { type FactFields, FactForm } from "../parts/fact-form.js";
import { Heading } from "../parts/states.js";
import { Upload } from "../parts/upload.js";
import { go, linkWith } from "../route.js";
import { useSession } from "../session.js";

export function Teach(): JSX.Element {
  const { graph, wrote } = useSession();
  const [taught, setTaught] = useKept<string[]>("taught", []);
  const remember = (ids: string[]): void => setTaught((earlier) => [...new Set([...ids, ...earlier])]);
  const save = async (fields: FactFields): Promise<void> => {
    const { id, outcome, paraphrases, said } = await addNote(fields);
    const keepApart = (): Promise<void> =>
      addNote(fields, { distinct: true }).then(({ id }) => remember([id]));
    const offer = { title: "Store mine too", done: "Learned.", act: keepApart };
    wrote({ text: said, offer: paraphrases ? offer : undefined });
    remember([id]);
    if (["forgotten", "superseded", "corrected"].includes(outcome)) go(linkWith({ node: id }));
  };
  const items = taught.map((id) => graph.nodes.get(id)).filter((node) => node?.kind === "item");
  return (
    <div class="page">
      <Heading title="Teach">
        Add what the code cannot show: a reason, a constraint, something that was tried and failed.
      </Heading>
      <section class="card padded">
        <FactForm label="One fact, with its reason" submit="Add the fact" onSave={save} />
      </section>
      <Upload onLearned={remember} />
      {items.length > 0 && (
        <section>
          <h2 class="section">
            Just learned <small>Commit .context-graph to share it</small>
          </h2>
          <FactList items={items} />
        </section>
      )}
    </div>
  );
}
