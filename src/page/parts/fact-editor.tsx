import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Item } from "../../graph/standing.js";
import type { Problem } from "../api.js";
import { confirmFact, type Editing, editing, saveFact } from "../fact-writes.js";
import { useHeld } from "../held.js";
import { addNote } from "../notes.js";
import { useAction } from "../requests.js";
import { go, linkWith } from "../route.js";
import { seenOf } from "../seen.js";
import { useSession } from "../session.js";
import { type FactFields, FactForm } from "./fact-form.js";
import { Prose } from "./prose.js";
import { Failure } from "./states.js";

const WORDS = {
  edit: { title: "Edit the fact", label: "The fact", submit: "Save", again: "Save mine over it" },
  supersede: {
    title: "Supersede the fact",
    label: "What holds now",
    submit: "Supersede it",
    again: "Supersede that",
  },
};

function fieldsOf({ text, category, paths, globs = [] }: Item): FactFields {
  return { text, category, paths: [...paths, ...globs] };
}

/** Only what differs is sent, so that an edit leaves alone what someone else changed meanwhile. */
function changes(before: FactFields, { text, category, paths }: FactFields): Partial<FactFields> {
  return {
    ...(text !== before.text && { text }),
    ...(category !== before.category && { category }),
    ...(paths.join("\n") !== before.paths.join("\n") && { paths }),
  };
}

function Version({ title, item }: { title: string; item: Item }): JSX.Element {
  return (
    <div class="version">
      <h3>{title}</h3>
      <p dir="auto">
        <Prose text={item.text} />
      </p>
      <p class="meta">{[item.category, ...fieldsOf(item).paths].join(" · ")}</p>
    </div>
  );
}

function Changed({ now }: { now: Item }): JSX.Element {
  const hidden = now.status !== "active" && now.status !== "stale";
  const problem = {
    message: `${hidden ? `This fact was ${now.status}` : "Someone changed this fact"} while you were writing, so nothing was stored.`,
    hint: `What you typed is kept below.${hidden ? " Saving it does not bring the fact back." : ""}`,
  };
  return (
    <>
      <Failure problem={problem} />
      <Version title="It now says" item={now} />
    </>
  );
}

function Editor({ kind, item, doubt, writes = { saveFact, confirmFact } }: Editing): JSX.Element {
  const { wrote, route } = useSession();
  const dialog = useRef<HTMLDialogElement>(null);
  const typed = useRef(false);
  // Once the person has been shown the other version, their next save rests on that.
  const [now, setNow] = useState<Item>();
  const base = now ?? item;
  const confirming = useAction();
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const close = (): void => dialog.current?.close();

  const edit = async (fields: FactFields): Promise<void> => {
    const changed = changes(fieldsOf(item), fields);
    if (!Object.keys(changed).length) return;
    const overwritten = { category: changed.category && base.category, paths: changed.paths && base.paths };
    const seen = seenOf(base).map((each) => ({ ...each, ...overwritten }));
    wrote({ text: await writes.saveFact(base, { ...changed, seen }) });
  };
  const supersede = async (fields: FactFields): Promise<void> => {
    const { id, said } = await addNote(fields, { supersedes: item.id, seen: seenOf(base) });
    const inherits = !fields.paths.length && fieldsOf(base).paths.length > 0;
    wrote({ text: inherits ? `${said} The new one takes over its paths.` : said });
    if (route.params.get("node") === item.id) go(linkWith({ node: id }));
  };
  const refused = (problem: Problem): never => {
    if (problem.current) setNow(problem.current);
    throw problem;
  };
  const save = (fields: FactFields): Promise<void> =>
    ({ edit, supersede })[kind](fields).then(close, refused);
  const confirm = async (): Promise<void> => {
    wrote({ text: await writes.confirmFact(base, false).catch(refused) });
    close();
  };
  const { title, label, submit, again } = WORDS[kind];
  return (
    <dialog
      ref={dialog}
      class="editor"
      aria-label="Editor"
      onClose={() => editing.set(undefined)}
      onInput={() => {
        typed.current = true;
      }}
      onKeyDown={(event) => {
        event.stopPropagation();
        // Escape also leaves a field or an input method, so only Cancel throws away what was typed.
        if (event.key === "Escape" && typed.current) event.preventDefault();
      }}
    >
      <h2>{title}</h2>
      {doubt && <Failure problem={{ message: `Not confirmed. ${doubt}`, hint: "Put it right here." }} />}
      {now ? <Changed now={now} /> : kind === "supersede" && <Version title="It says" item={item} />}
      <FactForm
        label={label}
        submit={now ? again : submit}
        initial={kind === "edit" ? fieldsOf(item) : { ...fieldsOf(item), text: "" }}
        onSave={save}
        onCancel={close}
      >
        {doubt && item.broken && (
          <button type="button" disabled={confirming.busy} onClick={() => confirming.run(confirm)}>
            Confirm it as it was
          </button>
        )}
      </FactForm>
      {!confirming.problem?.current && <Failure problem={confirming.problem} />}
    </dialog>
  );
}

/** The form in which any screen's fact is edited or superseded. */
export function FactEditor(): JSX.Element | null {
  const open = useHeld(editing);
  return open ? <Editor key={`${open.kind} ${open.item.id}`} {...open} /> : null;
}
