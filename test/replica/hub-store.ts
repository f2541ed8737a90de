import { onTestFinished } from "vitest";
import { Workspace } from "../../src/engine/workspace/workspace.js";
import { openHub } from "../../src/replica/open-hub.js";
import { scratchDatabase } from "../support/postgres.js";

export async function scratchHub(limits = {}) {
  const url = await scratchDatabase();
  return { url, hub: hubAt(url, limits) };
}

export function hubAt(url, limits = {}) {
  const hub = openHub(url, limits);
  onTestFinished(() => hub.close());
  return hub;
}

/** A reader that stays open until the test ends, or `release` is called. */
export function heldReader(hub, names) {
  return new Promise((opened, failed) => {
    const hold = (reader) =>
      new Promise<void>((end) => {
        const release = () => {
          end();
          return ended;
        };
        onTestFinished(release);
        opened({ reader, release });
      });
    const ended = hub.read(names, hold).catch(failed);
  });
}

/** A value as one repository's own replica would give it. */
export function bare(value, name) {
  if (typeof value === "string") return value.replaceAll(`${name}:`, "");
  if (Array.isArray(value)) return value.map((each) => bare(each, name));
  if (value instanceof Map) return new Map(bare([...value], name));
  if (value?.constructor !== Object) return value;
  const { repository: _, ...fields } = value;
  return Object.fromEntries(bare(Object.entries(fields), name));
}

/**
 * The contract's back end: a workspace whose reads a hub answers, from this repository's part of it.
 * A reader of a hub writes nothing, so where the contract hands over vectors, they go in with an update.
 */
export function hubBackEnd(open, name = "acme/shop") {
  return (cwd) => {
    const opening = open();
    let held: { reader; release };
    const renew = async (vectors?) => {
      const hub = await opening;
      await held?.release();
      await hub.update({ name, replica: ws.replica, vectors });
      held = await heldReader(hub, [name]);
      if (vectors) await held.reader.vectors.track(vectors);
    };
    const part = (part) =>
      Object.fromEntries(
        Object.keys(held.reader[part]).map((method) => [
          method,
          async (...input) => bare(await held.reader[part][method](...input), name),
        ]),
      );
    const read = async () => {
      await renew();
      return {
        ...Object.fromEntries(["graph", "network", "passages", "search"].map((each) => [each, part(each)])),
        history: { ...part("history"), commits: () => held.reader.history.commits() },
        vectors: { ...part("vectors"), track: renew, settle: (_, vectors) => renew(vectors) },
      };
    };
    const ws = new Workspace({ cwd, plugins: { store: { read } } });
    return ws;
  };
}
