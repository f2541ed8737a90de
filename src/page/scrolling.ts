import { useLayoutEffect } from "preact/hooks";
import { cache, recall } from "./kept.js";

/** Opens a new place at its top, and one that was visited before where it was left. */
export function useKeptScroll(place: string): void {
  useLayoutEffect(() => {
    const scroller = document.querySelector("main .scroller") ?? document.querySelector("main");
    if (!scroller) return;
    const remember = (): void => cache(`scroll ${place}`, scroller.scrollTop);
    scroller.scrollTop = recall<number>(`scroll ${place}`) ?? 0;
    scroller.addEventListener("scroll", remember);
    return () => scroller.removeEventListener("scroll", remember);
  }, [place]);
}
