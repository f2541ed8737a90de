import { Trash2 } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Namesake } from "../../engine/ingest/documents/copies.js";
import type { RemovedDocument, StoredDocument } from "../../engine/ingest/stored-documents.js";
import { request } from "../api.js";
import { useAction, useList } from "../requests.js";
import { useSession } from "../session.js";
import { counted, figure, moment } from "../words.js";
import { Reader } from "./reader.js";
import { Failure } from "./states.js";

function change(id: string, verb: "remove" | "restore"): Promise<RemovedDocument> {
  return request(`kb/stored/${id}/${verb}`, {});
}

/** Says what became of an earlier document of the same name, and offers the other choice. */
export function NamesakeChoice({
  namesake,
  onTurned,
}: {
  namesake: Namesake;
  onTurned(): void;
}): JSX.Element {
  const { id, ref, at, replaced } = namesake;
  const { run, busy, problem } = useAction();
  const earlier = at ? `the ${ref} of ${moment(at)}` : `the earlier ${ref}`;
  const turn = (): Promise<void> => change(id, replaced ? "restore" : "remove").then(onTurned);
  return (
    <div class="namesake">
      <p>{replaced ? `Replaced ${earlier}.` : `Kept ${earlier} too, as another document.`}</p>
      <button type="button" disabled={busy} onClick={() => run(turn)}>
        {replaced ? "Keep both" : "Replace it"}
      </button>
      <Failure problem={problem} />
    </div>
  );
}

function Stored({ document: { id, ref, at, items } }: { document: StoredDocument }): JSX.Element {
  const { wrote } = useSession();
  const { run, busy, problem } = useAction();
  const [reading, setReading] = useState(false);
  const remove = async (): Promise<void> => {
    const { items, kept } = await change(id, "remove");
    const stay = kept.length ? ` A person or another source stands behind ${figure(kept.length)} more.` : "";
    wrote({
      text: `Removed ${ref} and ${counted(items.length - kept.length, "fact")}.${stay}`,
      offer: { title: "Undo", done: "Undone.", act: () => change(id, "restore") },
    });
  };
  return (
    <li class="fact stored">
      <div>
        <strong dir="auto">{ref}</strong>
        <p class="meta">
          {at && <span>{moment(at)}</span>}
          <span>{counted(items.length, "fact")}</span>
          <button type="button" class="link" aria-expanded={reading} onClick={() => setReading(!reading)}>
            {reading ? "Hide" : "Read"}
          </button>
        </p>
        {reading && <Reader source={{ kind: "document", ref, copy: id }} />}
        <Failure problem={problem} />
      </div>
      <button type="button" disabled={busy} onClick={() => run(remove)}>
        <Trash2 size={13} /> Remove
      </button>
    </li>
  );
}

export function StoredDocuments(): JSX.Element | null {
  const { value, problem, more } = useList<{ documents: StoredDocument[]; total: number }>(
    "kb/stored",
    "documents",
  );
  if (!value?.total) return <Failure problem={problem} />;
  const { documents, total } = value;
  return (
    <section aria-label="Stored documents">
      <h2 class="section">
        Stored documents <small>{figure(total)}</small>
      </h2>
      <ul class="card facts">
        {documents.map((document) => (
          <Stored key={document.id} document={document} />
        ))}
      </ul>
      {total > documents.length && (
        <button type="button" class="more" onClick={more}>
          Show more <small>{figure(total - documents.length)} left</small>
        </button>
      )}
    </section>
  );
}
