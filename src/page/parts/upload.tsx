import { FileUp } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Problem } from "../api.js";
import { Held, useHeld } from "../held.js";
import { documentsAmong, droppedFiles, EXTENSIONS, type Progress, upload } from "../uploads.js";
import { counted, figure } from "../words.js";
import { Paged } from "./paged.js";
import { Failure } from "./states.js";
import { NamesakeChoice, StoredDocuments } from "./stored-documents.js";

/** The last upload, which goes on when someone leaves the screen. */
const sending = new Held<{ busy?: boolean; progress?: Progress; problem?: Problem }>({});

function summary({ total, done, read, items }: Progress): string {
  if (!total) return "That folder holds no Markdown, text or PDF file.";
  if (done < total) return `Read ${figure(done)} of ${counted(total, "file")}`;
  const searchable = read ? " All of the text can now be searched." : "";
  return `Read ${counted(read, "document")} and found ${counted(items.length, "new fact")}.${searchable}`;
}

export function Upload({ onLearned }: { onLearned(ids: string[]): void }): JSX.Element {
  const { busy, progress, problem } = useHeld(sending);
  const [over, setOver] = useState(false);
  const show = (progress: Progress): void => sending.set({ ...sending.value, progress });
  const send = async (files: Promise<File[]> | File[]): Promise<void> => {
    if (busy) return;
    sending.set({ busy: true });
    try {
      onLearned((await upload(await files, show)).items);
      sending.set({ ...sending.value, busy: false });
    } catch (problem) {
      sending.set({ ...sending.value, busy: false, problem: problem as Problem });
    }
  };
  const turn = (id: string): void => {
    const now = sending.value.progress as Progress;
    show({
      ...now,
      namesakes: now.namesakes.map((each) => (each.id === id ? { ...each, replaced: !each.replaced } : each)),
    });
  };
  const chosen = ({ currentTarget: input }: JSX.TargetedEvent<HTMLInputElement>): void => {
    const files = [...(input.files ?? [])];
    void send(input.webkitdirectory ? documentsAmong(files) : files);
    input.value = "";
  };
  const dropped = (event: DragEvent): void => {
    event.preventDefault();
    setOver(false);
    const entries = [...(event.dataTransfer?.items ?? [])].flatMap((item) => item.webkitGetAsEntry() ?? []);
    if (entries.length) void send(Promise.all(entries.map(droppedFiles)).then((lists) => lists.flat()));
  };
  const dragged = (event: DragEvent): void => {
    event.preventDefault();
    setOver(event.type === "dragover");
  };
  return (
    <>
      <section
        class={over ? "drop over" : "drop"}
        aria-label="Upload documents"
        onDragOver={dragged}
        onDragLeave={dragged}
        onDrop={dropped}
      >
        <FileUp size={22} />
        <h2>Drop documents or a folder</h2>
        <p>Markdown, text or PDF. Their text is copied into the repository, with secrets removed.</p>
        <div class="row">
          <label class="button">
            Choose files
            <input
              type="file"
              multiple
              accept={[...EXTENSIONS, ".jsonl"].join()}
              disabled={busy}
              onChange={chosen}
            />
          </label>
          <label class="button">
            Choose a folder
            <input type="file" {...{ webkitdirectory: true }} disabled={busy} onChange={chosen} />
          </label>
        </div>
        {busy && progress && <progress max={progress.total} value={progress.done || undefined} />}
        {progress && <p role="status">{summary(progress)}</p>}
        <Paged all={progress?.namesakes ?? []} size={5}>
          {(shown) =>
            shown.map((each) => (
              <NamesakeChoice key={each.id} namesake={each} onTurned={() => turn(each.id)} />
            ))
          }
        </Paged>
        <Failure problem={problem} />
        <Paged all={progress?.problems ?? []} size={5}>
          {(shown) => shown.map((each) => <Failure key={each.message} problem={each} />)}
        </Paged>
      </section>
      <StoredDocuments />
    </>
  );
}
