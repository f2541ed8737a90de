import { TestRunner } from "vitest";

/** Whether there are `sh`, signals and file modes. */
export const POSIX = process.platform !== "win32";

/** On Windows, skips the test that is running, and says why. */
export function needsPosix(what = "a POSIX shell") {
  TestRunner.getCurrentTest()?.context.skip(!POSIX, `It needs ${what}.`);
}
