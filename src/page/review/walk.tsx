import { CircleCheck } from "lucide-preact";
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Item } from "../../graph/standing.js";
import type { Problem } from "../api.js";
import { type Editing, editing } from "../fact-writes.js";
import { useHeld } from "../held.js";
import { useKept } from "../kept.js";
import { useShortcuts } from "../keys.js";
import { Evidence } from "../parts/evidence.js";
import { Fact } from "../parts/fact.js";
import { More } from "../parts/paged.js";
import { Prose } from "../parts/prose.js";
import { Source } from "../parts/source.js";
import { Empty, Failure, Pending } from "../parts/states.js";
import { useParam, useSession } from "../session.js";
import { clipped, figure } from "../words.js";
import { type Answer, give, type Walk as Progress, undoLast, walk } from "./answers.js";
import type { Queue } from "./queue.js";

const DONE: Record<Answer, string> = {
  accept: "accepted",
  confirm: "confirmed",
  edit: "edited",
  drop: "dropped",
};

const TOOLBAR_HEIGHT = 100;

/** Edits go through the queue's own write, so that they accept the item and can be undone. */
function openEditor(item: Item, doubt?: string): void {
  const said = (done: string) => (more: string[]) => [done, ...more].join(" ");
  const writes: Editing["writes"] = {
    saveFact: (base, changes) => give(base, "edit", changes).then(said("Saved.")),
    confirmFact: (base) => give(base, "confirm").then(said("Confirmed.")),
  };
  editing.set({ kind: "edit", item, doubt, writes });
}

function Tally({ given, sent, ended }: Progress): JSX.Element {
  const counts = Object.entries(DONE).flatMap(([answer, done]) => {
    const count = given.filter((each) => each.answer === answer).length;
    return count ? `${figure(count)} ${done}` : [];
  });
  return (
    <small class="tally" role="status" aria-busy={sent > ended}>
      {counts.join(", ")}
      {sent > ended && " …"}
    </small>
  );
}

/** The item that the keys act on. When it leaves the queue, the next takes its place. */
function useCursor(items: Item[], waiting: boolean): [Item | undefined, (id: string) => void] {
  const [id, setId] = useKept("review cursor", "");
  const place = useRef(0);
  const next = waiting ? undefined : (items[place.current] ?? items.at(-1));
  const current = items.find((item) => item.id === id) ?? next;
  if (current) place.current = items.indexOf(current);
  useLayoutEffect(() => {
    if (current && current.id !== id) setId(current.id);
  });
  return [current, setId];
}

/** The `review` command: one item at a time, with what it rests on. */
export function Walk({ queue: { value, problem, returning, more } }: { queue: Queue }): JSX.Element {
  const { wrote } = useSession();
  const [receipt, setReceipt] = useParam("node");
  const progress = useHeld(walk);
  const items = value?.items ?? [];
  const [current, choose] = useCursor(items, returning);
  const [failures, setFailures] = useState<Record<string, Problem | undefined>>({});
  const list = useRef<HTMLUListElement>(null);
  const open = useHeld(editing);
  useLayoutEffect(() => {
    const row = list.current?.querySelector(".fact[aria-current]");
    if (open || receipt) return;
    row?.querySelector<HTMLElement>(".fact-text")?.focus({ preventScroll: true });
    const top = row?.getBoundingClientRect().top ?? 0;
    if (top < TOOLBAR_HEIGHT || top > innerHeight / 2) row?.scrollIntoView({ block: "start" });
  }, [current?.id, open]);

  const previous = useRef<string>();
  useLayoutEffect(() => {
    if (current && receipt && receipt === previous.current && receipt !== current.id) setReceipt(current.id);
    previous.current = current?.id;
  }, [current?.id]);

  const fail = ({ id, text }: Item, failure?: Problem): void =>
    setFailures((others) => ({
      ...others,
      [id]: failure && { ...failure, message: `Not saved for “${clipped(text, 60)}” ${failure.message}` },
    }));
  const saving = progress.given.some(({ item, undo }) => item.id === current?.id && !undo);
  // With another fact's receipt in front, a key would answer an item that the person is not looking at.
  const elsewhere = receipt && receipt !== current?.id;
  const ready = returning || saving || elsewhere ? undefined : current;
  const answer = (chosen: Answer) => (): void => {
    if (!ready) return;
    fail(ready);
    if (chosen === "edit") openEditor(ready);
    else
      give(ready, chosen, chosen === "confirm" ? { strict: true } : {}).then(
        (warnings) => warnings.length && wrote({ text: warnings.join(" ") }),
        (failure: Problem) =>
          chosen === "confirm" && failure.status === 400
            ? openEditor(ready, failure.message)
            : fail(ready, failure),
      );
  };
  const undo = (): void => {
    const last = walk.value.given.at(-1)?.item;
    if (!last) return;
    undoLast().catch((failure: Problem) => fail(last, failure));
    choose(last.id);
  };
  const step = (by: number) => (): void => {
    const at = current ? items.indexOf(current) + by : -1;
    if (items[at]) choose(items[at].id);
    if (at >= items.length - 1 && items.length < (value?.total ?? 0)) more();
  };
  const [key, title, kind] =
    current?.status === "stale"
      ? (["c", "Confirm", "confirm"] as const)
      : (["a", "Accept", "accept"] as const);
  const buttons = [
    { key, title, act: answer(kind), enabled: ready },
    { key: "e", title: "Edit", act: answer("edit"), enabled: ready },
    { key: "d", title: "Drop", act: answer("drop"), enabled: ready },
    { key: "j", title: "Skip", act: step(1), enabled: current },
    { key: "u", title: "Undo", act: undo, enabled: progress.given.length },
  ];
  // A key that is held down must not answer items that nobody has read.
  const once = buttons.map(({ key, act }) => [key, ({ repeat }: KeyboardEvent) => repeat || act()]);
  useShortcuts({ ...Object.fromEntries(once), j: step(1), k: step(-1) }, document);

  if (!value) return <Pending problem={problem} />;
  const last = progress.given.at(-1);
  return (
    <>
      {(value.total > 0 || last) && (
        <div class="answers">
          <div class="row" role="toolbar" aria-label="Answers">
            {buttons.map(({ key, title, act, enabled }, at) => (
              <button
                key={at}
                type="button"
                class={at ? "" : "primary"}
                disabled={!enabled}
                aria-label={title}
                aria-keyshortcuts={key}
                onClick={act}
              >
                {title} <kbd>{key}</kbd>
              </button>
            ))}
            <Tally {...progress} />
          </div>
          <small class="last">
            {last ? (
              <Prose text={`Just ${DONE[last.answer]}: ${last.item.text}`} />
            ) : (
              `Stale facts come first, then those that no person has accepted${value.heldBack ? ", which views and hooks leave out" : ""}.`
            )}
          </small>
          {Object.entries(failures).map(([id, failure]) => (
            <Failure key={id} problem={failure} />
          ))}
        </div>
      )}
      {value.total === 0 && (
        <Empty Icon={CircleCheck} title="There is nothing to review">
          {last && (
            <Prose text="Run `context-graph sync` to publish your answers, or commit the inbox with your work." />
          )}
        </Empty>
      )}
      {items.length > 0 && (
        <ul class="card facts walk" ref={list}>
          {items.map((item) => (
            <Fact
              key={item.id}
              item={item}
              current={item === current}
              onChoose={item === current ? undefined : () => choose(item.id)}
            >
              {item === current && (
                <>
                  <Evidence item={item} />
                  <ul class="sources">
                    {item.sources[0] && <Source source={item.sources[0]} quote={item.text} />}
                  </ul>
                </>
              )}
            </Fact>
          ))}
        </ul>
      )}
      <More left={value.total - items.length} onClick={more} />
    </>
  );
}
