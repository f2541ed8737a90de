import type { Item } from "../../graph/standing.js";
import { type Problem, requestList } from "../api.js";
import { useHeld } from "../held.js";
import { useKept } from "../kept.js";
import { useLoad } from "../requests.js";
import { useSession } from "../session.js";
import { afterWrites, walk } from "./answers.js";

const STEP = 60;

interface Listed {
  items: Item[];
  total: number;
  heldBack: boolean;
}

export interface Queue {
  /** Without the items that were just answered, whether or not the server has heard of that. */
  value?: Listed;
  problem?: Problem;
  /** An answer was undone, and its item is not back yet. */
  returning: boolean;
  more(): void;
}

export function useQueue(about: string): Queue {
  const { given, ended, undone } = useHeld(walk);
  const path = `review/queue?${new URLSearchParams({ path: about })}`;
  const [size, setSize] = useKept(`size ${path}`, STEP);
  const read = (): Promise<Listed> => requestList<Listed>(path, "items", size);
  const { value, problem } = useLoad(path, () => afterWrites(read), [useSession().revision, ended, size]);
  const more = (): void => setSize(size + STEP);
  if (!value) return { problem, returning: false, more };
  const answered = new Set(
    given.filter(({ gone, number }) => gone && number > value.reflects).map(({ item }) => item.id),
  );
  const items = value.items.filter(({ id }) => !answered.has(id));
  const total = value.total - (value.items.length - items.length);
  return { value: { ...value, items, total }, returning: undone > value.reflects, more };
}
