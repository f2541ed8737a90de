import { useLayoutEffect, useRef } from "preact/hooks";
import { go, linkTo, linkWith } from "./route.js";

export const SHORTCUTS = [
  ["/", "Search this screen, or ask"],
  ["1 – 8", "Go to a screen"],
  ["j  k", "Next and previous fact"],
  ["Enter", "Open its receipt"],
  ["Esc", "Close the receipt"],
  ["a  c", "In Review: accept, or confirm if stale"],
  ["e  d  u", "In Review: edit, drop and undo"],
  ["← ↑ → ↓", "Move the graph"],
  ["+  −  0", "Zoom in, out and to fit"],
  ["?", "Show this list"],
] as const;

function step(by: number): void {
  const facts = [...document.querySelectorAll<HTMLElement>("main .fact-text")];
  const at = facts.indexOf(document.activeElement as HTMLElement);
  facts[at < 0 ? 0 : at + by]?.focus();
}

function search(): void {
  const box = document.querySelector<HTMLInputElement>("main input[type=search]");
  if (!box) go(linkTo("ask"));
  box?.focus();
  box?.select();
}

export function showShortcuts(): void {
  document.querySelector("dialog")?.showModal();
}

/** Calls the action of a key that is pressed outside any form. One on `document` outranks one on `window`. */
export function useShortcuts(
  actions: Record<string, (event: KeyboardEvent) => unknown>,
  on: EventTarget,
): void {
  // The next key may come before any effect has run.
  const latest = useRef(actions);
  latest.current = actions;
  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      const target = event.target as HTMLElement;
      if (event.defaultPrevented || event.metaKey || event.ctrlKey || event.altKey) return;
      if (target.closest("dialog")) return;
      const typing = target.matches("input, textarea, select");
      const action = typing ? event.key === "Escape" && (() => target.blur()) : latest.current[event.key];
      if (!action) return;
      event.preventDefault();
      action(event);
    };
    on.addEventListener("keydown", onKey as EventListener);
    return () => on.removeEventListener("keydown", onKey as EventListener);
  }, []);
}

export function useKeys(screens: readonly string[]): void {
  const actions = {
    ...Object.fromEntries(screens.map((screen, index) => [index + 1, () => go(linkTo(screen))])),
    "/": search,
    "?": showShortcuts,
    j: () => step(1),
    k: () => step(-1),
    Escape: () => go(linkWith({ node: undefined })),
  };
  useShortcuts(actions, window);
}
