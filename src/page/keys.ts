import { useEffect } from "preact/hooks";
import { go, linkTo, linkWith } from "./route.js";

export const SHORTCUTS = [
  ["/", "Search this screen, or ask"],
  ["1 – 8", "Go to a screen"],
  ["j  k", "Next and previous fact"],
  ["Enter", "Open its receipt"],
  ["Esc", "Close the receipt"],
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

export function useKeys(screens: readonly string[]): void {
  useEffect(() => {
    const actions: Record<string, () => void> = {
      ...Object.fromEntries(screens.map((screen, index) => [index + 1, () => go(linkTo(screen))])),
      "/": search,
      "?": showShortcuts,
      j: () => step(1),
      k: () => step(-1),
      Escape: () => go(linkWith({ node: undefined })),
    };
    const onKey = (event: KeyboardEvent): void => {
      const target = event.target as HTMLElement;
      if (event.metaKey || event.ctrlKey || event.altKey || target.closest("dialog")) return;
      const typing = target.matches("input, textarea, select");
      const action = typing ? event.key === "Escape" && (() => target.blur()) : actions[event.key];
      if (!action) return;
      event.preventDefault();
      action();
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, [screens.join()]);
}
