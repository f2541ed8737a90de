import { compare } from "../../graph/canonical.js";
import type { Citation } from "../../graph/citation.js";
import { documentId } from "../../graph/ids.js";
import type { SourceRecord } from "../../graph/records.js";
import type { Page } from "../../replica/graph.js";
import type { PassageReader } from "../../replica/passages.js";
import type { ReplicaReader } from "../../replica/reader.js";
import { marked, rulingsOn } from "../../retrieve/passage-standing.js";

type Named = Pick<Citation, "kind" | "ref" | "copy" | "repository">;

/** Copies may share a name. Without `copy` it means the repository's own document, or else the latest of them. */
async function idOf(reader: ReplicaReader, { kind, ref, copy }: Named): Promise<string | undefined> {
  const { graph, passages, search } = reader;
  if (copy) return copy;
  if (kind === "commit") {
    const [node] = await search.commitsNamed(ref);
    const found = node === undefined ? undefined : await search.load(node);
    return found?.kind === "passage" ? found.passage.sourceId : undefined;
  }
  const hasText = async (id: string): Promise<boolean> =>
    (await passages.of({ kind, ref, id }, { limit: 1 })).total > 0;
  if (kind === "document" && (await hasText(documentId(ref)))) return documentId(ref);
  const dated: { id: string; at: string }[] = [];
  for (const { id } of (await graph.sources(kind)).filter((source) => source.ref === ref))
    if (await hasText(id)) dated.push({ id, at: (await graph.record<SourceRecord>("source", id))?.at ?? "" });
  return dated.sort((a, b) => compare(a.at, b.at)).at(-1)?.id;
}

/** The text of one source, with a mark wherever the team has withdrawn, corrected or superseded what it says. */
export async function sourceText(
  reader: ReplicaReader,
  named: Named,
  page: Page,
): ReturnType<PassageReader["of"]> {
  const { kind, ref, repository } = named;
  const id = await idOf(reader, named);
  const read = await reader.passages.of({ kind, ref, id, repository }, page);
  if (!id) return read;
  const rulings = await rulingsOn(reader.search, { id, kind });
  return {
    ...read,
    passages: read.passages.map((passage) => ({ ...passage, text: marked(passage, rulings) })),
  };
}
