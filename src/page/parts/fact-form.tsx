import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { kept } from "../kept.js";
import { CATEGORIES } from "../palette.js";
import { useAction } from "../requests.js";
import { Failure } from "./states.js";

export interface FactFields {
  text: string;
  category?: string;
  paths: string[];
}

/** A comma between braces belongs to a glob. */
const SEPARATOR = /\s*,(?![^{]*\})\s*/;

interface FactFormProps {
  label: string;
  submit: string;
  initial?: FactFields;
  /** More buttons. */
  children?: ComponentChildren;
  onSave(fields: FactFields): Promise<unknown>;
  onCancel?(): void;
}

export function FactForm({ label, submit, initial, onSave, onCancel, children }: FactFormProps): JSX.Element {
  const { run, busy, problem } = useAction();
  const textBox = useRef<HTMLTextAreaElement>(null);
  // A live update must not replace what is being typed.
  const start = useRef(initial).current;
  const startPaths = start?.paths.join(", ") ?? "";
  useLayoutEffect(() => {
    const form = textBox.current?.form as HTMLFormElement;
    if (start) return textBox.current?.focus();
    // A new fact that is half typed waits for whoever leaves the screen to look something up.
    for (const [name, value] of (kept.get(`draft ${label}`) as FormData | undefined) ?? [])
      (form.elements.namedItem(name) as HTMLInputElement).value = String(value);
    return () => void kept.set(`draft ${label}`, new FormData(form));
  }, []);
  const save = (event: JSX.TargetedSubmitEvent<HTMLFormElement>): void => {
    event.preventDefault();
    const form = event.currentTarget;
    const field = (name: string): string => String(new FormData(form).get(name)).trim();
    // A path may itself hold a comma, so untouched ones are not split again.
    const paths =
      start && field("paths") === startPaths ? start.paths : field("paths").split(SEPARATOR).filter(Boolean);
    const fields = { text: field("text"), category: field("category") || undefined, paths };
    // What was typed while the save was under way is the start of the next fact.
    void run(() => onSave(fields).then(() => field("text") === fields.text && form.reset()));
  };
  return (
    <form class="fact-form" onSubmit={save}>
      <label>
        {label}
        <textarea
          ref={textBox}
          name="text"
          rows={start ? 6 : 4}
          required
          defaultValue={start?.text}
          placeholder="Retries are capped at three, because the payment provider bans clients that send more."
          onKeyDown={({ key, metaKey, ctrlKey, currentTarget }) => {
            if (key === "Enter" && (metaKey || ctrlKey)) currentTarget.form?.requestSubmit();
          }}
        />
      </label>
      <div class="row">
        <label class="wide">
          Files or folders
          <input name="paths" defaultValue={startPaths} placeholder="src/billing, src/http.ts" />
        </label>
        <label>
          Category
          <select name="category">
            {!start && <option value="">Automatic</option>}
            {CATEGORIES.map((category) => (
              <option key={category} selected={category === start?.category}>
                {category}
              </option>
            ))}
          </select>
        </label>
      </div>
      {!problem?.current && <Failure problem={problem} />}
      <div class="row">
        <button type="submit" class="primary" disabled={busy}>
          {submit}
        </button>
        {children}
        {onCancel && (
          <button type="button" onClick={onCancel}>
            Cancel
          </button>
        )}
      </div>
    </form>
  );
}
