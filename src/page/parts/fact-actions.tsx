import { Check, EyeOff, Pencil, Pin, Replace, Undo2 } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import type { Item } from "../../graph/standing.js";
import { type Problem, request } from "../api.js";
import { confirmFact, editing, mendOrThrow, routeOf, saveFact } from "../fact-writes.js";
import { useAction } from "../requests.js";
import { seenOf } from "../seen.js";
import { useSession } from "../session.js";
import { Failure } from "./states.js";

interface FactWrites {
  edit(): void;
  supersede(): void;
  confirm(): Promise<void>;
  forget(): Promise<void>;
  restore(): Promise<void>;
  togglePin(): Promise<void>;
  busy: boolean;
  problem?: Problem;
}

/** What a person can do to a fact, as it is shown to them. */
function useFactWrites(item: Item): FactWrites {
  const { wrote } = useSession();
  const { run, busy, problem } = useAction();
  const say = (text: string): void => wrote({ text });
  const restore = (): Promise<unknown> => request(`${routeOf(item)}/restore`, {});
  const forget = async (): Promise<void> => {
    await request(`${routeOf(item)}/forget`, { seen: seenOf(item) });
    wrote({ text: "Forgotten.", offer: { title: "Undo", done: "Undone.", act: restore } });
  };
  return {
    edit: () => editing.set({ kind: "edit", item }),
    supersede: () => editing.set({ kind: "supersede", item }),
    confirm: () => run(() => confirmFact(item, true).then(say, (problem) => mendOrThrow(item, problem))),
    forget: () => run(forget),
    restore: () => run(() => restore().then(() => say("Restored."))),
    togglePin: () => run(() => saveFact(item, { pinned: !item.pinned }).then(say)),
    busy,
    problem,
  };
}

interface FactActionsProps {
  item: Item;
  pinnable?: boolean;
  /** More buttons, which come first. */
  children?: ComponentChildren;
}

export function FactActions({ item, pinnable, children }: FactActionsProps): JSX.Element {
  const { edit, supersede, confirm, forget, restore, togglePin, busy, problem } = useFactWrites(item);
  const shown = item.status === "active" || item.status === "stale";
  const buttons = [
    { title: "Confirm", Icon: Check, act: confirm, offered: item.status === "stale" },
    { title: "Edit", Icon: Pencil, act: edit, offered: shown },
    { title: "Supersede", Icon: Replace, act: supersede, offered: shown },
    { title: "Forget", Icon: EyeOff, act: forget, offered: shown },
    { title: item.pinned ? "Unpin" : "Pin", Icon: Pin, act: togglePin, offered: shown && pinnable },
    { title: "Restore", Icon: Undo2, act: restore, offered: !shown },
  ].filter(({ offered }) => offered);
  return (
    <>
      <div class="actions">
        {children}
        {buttons.map(({ title, Icon, act }) => (
          <button key={title} type="button" disabled={busy} onClick={() => act()}>
            <Icon size={13} />
            {title}
          </button>
        ))}
      </div>
      <Failure problem={problem} />
    </>
  );
}
