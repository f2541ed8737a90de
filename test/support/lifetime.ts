import { afterAll, beforeAll, onTestFinished } from "vitest";

let sharing: (() => unknown)[] | undefined;

/** Cleans up when the test ends or, inside `shared`, when the last test that shares the thing has. */
export function whenDone(cleanUp) {
  if (sharing) sharing.push(cleanUp);
  else onTestFinished(cleanUp);
}

/** Sets up once for a suite whose tests only read. The object that it gives is filled before the first of them. */
export function shared(setUp) {
  const [made, cleanUps] = [{}, []];
  beforeAll(async () => {
    sharing = cleanUps;
    try {
      Object.assign(made, await setUp());
    } finally {
      sharing = undefined;
    }
  });
  afterAll(async () => {
    for (const cleanUp of cleanUps.reverse()) await cleanUp();
  });
  return made;
}
