import { useEffect, useState } from "preact/hooks";

/** Where the page is. It lives in the fragment, so that Back works and any view can be linked to. */
export interface Route {
  screen: string;
  params: URLSearchParams;
  /** The address without what is only selected in it. Each place has its own scroll position. */
  place: string;
}

type Params = Record<string, string | undefined>;

function currentRoute(): Route {
  const [, screen = "", query] = /^#\/(\w*)\??(.*)/.exec(location.hash) ?? [];
  const params = new URLSearchParams(query);
  const place = linkTo(screen || "ask", {
    ...Object.fromEntries(params),
    node: "",
    line: "",

    guard: "",
  });
  return { screen: screen || "ask", params, place };
}

export function linkTo(screen: string, params: Params = {}): string {
  const given = Object.entries(params).filter((entry): entry is [string, string] => Boolean(entry[1]));
  return `#/${screen}${given.length ? `?${new URLSearchParams(given)}` : ""}`;
}

/** A link to this screen with some parameters changed. */
export function linkWith(changes: Params): string {
  const { screen, params } = currentRoute();
  return linkTo(screen, { ...Object.fromEntries(params), ...changes });
}

/** A link to a file or folder. An exported page has no code, and lists the facts about it. */
export function linkToPath(path: string, offline: boolean, line?: number): string {
  return offline ? linkTo("browse", { at: path }) : linkTo("code", { path, line: line?.toString() });
}

/** Goes there without adding a step to Back. */
export function replace(link: string): void {
  location.replace(location.href.replace(/#.*|$/, () => link));
  // The browser's own event comes later, and a box that shows the address would lose what is typed meanwhile.
  dispatchEvent(new Event("hashchange"));
}

export function go(link: string): void {
  location.hash = link;
}

export function useRoute(): Route {
  const [route, setRoute] = useState(currentRoute);
  useEffect(() => {
    const update = (): void => setRoute(currentRoute());
    addEventListener("hashchange", update);
    update();
    return () => removeEventListener("hashchange", update);
  }, []);
  return route;
}
