import { API_ROOT, MOST_PER_PAGE } from "../doors/http/protocol.js";
import type { Contribution } from "../engine/curate/contribute.js";
import type { Item } from "../graph/standing.js";
import { storedToken } from "./token.js";

/** What went wrong and what to do next, as the server gives them. */
export interface Problem {
  message: string;
  hint?: string;
  status?: number;
  /** The item as it is now, if a write was refused because it had changed. */
  current?: Item;
}

/** What a write answers. */
export interface Written extends Partial<Contribution> {
  id: string;
  warnings?: string[];
}

export const UNREACHABLE: Problem = {
  message: "The server does not answer.",
  hint: "Check that `context-graph web` is still running.",
};

/** Calls the API. It rejects with a `Problem`. */
export async function request<Result>(path: string, body?: object, method = "POST"): Promise<Result> {
  const token = storedToken();
  const headers = new Headers(token ? { Authorization: `Bearer ${token}` } : {});
  const json = body && !(body instanceof FormData);
  if (json) headers.set("Content-Type", "application/json");
  const sending = body && { method, body: json ? JSON.stringify(body) : (body as FormData) };
  const response = await fetch(`.${API_ROOT}/${path}`, { headers, ...sending }).catch(() =>
    Promise.reject(UNREACHABLE),
  );
  // A proxy's error page is not JSON.
  const answer = await response.json().catch(() => undefined);
  if (response.ok && answer) return answer;
  const unexplained = { message: `The server answered with status ${response.status}.` };
  throw { ...(answer?.error ?? unexplained), status: response.status } satisfies Problem;
}

/** Reads a list page by page, until it has `most` entries under `field` or there are no more. */
export async function requestList<Result extends { total: number }>(
  path: string,
  field: keyof Result,
  most = Number.POSITIVE_INFINITY,
): Promise<Result> {
  const entries: unknown[] = [];
  for (;;) {
    const query = `limit=${Math.min(MOST_PER_PAGE, most - entries.length)}&offset=${entries.length}`;
    const page = await request<Result>(`${path}${path.includes("?") ? "&" : "?"}${query}`);
    const found = page[field] as unknown[];
    entries.push(...found);
    if (!found.length || entries.length >= Math.min(most, page.total)) return { ...page, [field]: entries };
  }
}
