import { useEffect, useRef, useState } from "preact/hooks";
import { type Problem, request, requestList } from "./api.js";
import { cache, recall, useKept } from "./kept.js";
import { useSession } from "./session.js";

export interface Loaded<T> {
  /** While the same thing loads again, its last value. */
  value?: T;
  problem?: Problem;
}

/**
 * Loads something, and again whenever anything in `refresh` changes. After Back its last value is there at once.
 * @param key Names it. Nothing is loaded while it is absent.
 */
export function useLoad<T>(key: string | undefined, load: () => Promise<T>, refresh: unknown[]): Loaded<T> {
  const [loaded, setLoaded] = useState<Loaded<T> & { key?: string }>({});
  const last = useRef(Promise.resolve());
  useEffect(() => {
    if (!key) return;
    let wanted = true;
    const read = async (): Promise<void> => {
      if (!wanted) return;
      const answer: Loaded<T> = await load().then(
        (value) => ({ value }),
        (problem: Problem) => ({ problem }),
      );
      cache(`read ${key}`, answer.value);
      setLoaded({ key, ...answer });
    };
    // One at a time, so that a burst of live updates cannot pile up slow reads.
    last.current = last.current.then(read);
    return () => {
      wanted = false;
    };
  }, [key, ...refresh]);
  return loaded.key === key ? loaded : { value: recall<T>(`read ${key}`) };
}

/** Reads from the API, and follows every change. Nothing is read while `path` is absent. */
export function useRead<T>(path: string | undefined, refresh: unknown[] = []): Loaded<T> {
  return useLoad(path, () => request<T>(path as string), [useSession().revision, ...refresh]);
}

export const LIST_STEP = 40;

/** The start of a list that the API gives in pages, under `field`. It follows every change. */
export function useList<T extends { total: number }>(
  path: string,
  field: keyof T & string,
): Loaded<T> & { more(): void } {
  const [size, setSize] = useKept(`size ${path}`, LIST_STEP);
  const loaded = useLoad(path, () => requestList<T>(path, field, size), [useSession().revision, size]);
  return { ...loaded, more: () => setSize(size + LIST_STEP) };
}

export interface Action {
  busy: boolean;
  problem?: Problem;
  run(work: () => Promise<unknown>): Promise<void>;
}

/** The state of something that a button starts. */
export function useAction(): Action {
  const [state, setState] = useState<Omit<Action, "run">>({ busy: false });
  const run = async (work: () => Promise<unknown>): Promise<void> => {
    if (state.busy) return;
    setState({ busy: true });
    await work().then(
      () => setState({ busy: false }),
      (problem: Problem) => setState({ busy: false, problem }),
    );
  };
  return { ...state, run };
}
