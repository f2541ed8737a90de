import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Graph } from "./graph.js";
import { linkWith, type Route, replace } from "./route.js";

export interface Notice {
  text: string;
  /** A button beside it, and what to say once that has worked. */
  offer?: { title: string; done: string; act(): Promise<unknown> };
}

/** What every screen may use. */
export interface Session {
  graph: Graph;
  route: Route;
  /** An exported file, with no server behind it. */
  offline: boolean;
  dark: boolean;
  /** Another value whenever anything that the server gives may have changed. */
  revision: unknown;
  /** Says that a write was made. */
  wrote(notice: Notice): void;
}

export const SessionContext = createContext<Session | undefined>(undefined);

export function useSession(): Session {
  return useContext(SessionContext) as Session;
}

/** State that lives in the address, so that links, Back and reloading keep it. Empty means absent. */
export function useParam(name: string): [string, (value: string) => void] {
  return [useSession().route.params.get(name) ?? "", (value) => replace(linkWith({ [name]: value }))];
}
