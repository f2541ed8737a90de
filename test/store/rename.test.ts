import * as fs from "node:fs";
import { afterEach, expect, test, vi } from "vitest";
import { Disk } from "../../src/store/disk.js";
import { scratch } from "../support/repo.js";

// Only Windows refuses a rename for an open file, so its refusal is played here.
vi.mock("node:fs", async (original) => {
  const real = await original();
  return { ...real, renameSync: vi.fn(real.renameSync), rmSync: vi.fn(real.rmSync) };
});
const refuse = () => {
  throw Object.assign(new Error("operation not permitted"), { code: "EPERM" });
};
afterEach(() => {
  vi.restoreAllMocks();
  fs.renameSync.mockReset();
});

function diskOn(platform) {
  const disk = new Disk(scratch(), "tmp");
  disk.write("a", "old");
  vi.spyOn(process, "platform", "get").mockReturnValue(platform);
  return disk;
}

test("on Windows a write or a removal waits for another process to close the file", () => {
  const disk = diskOn("win32");
  fs.renameSync.mockImplementationOnce(refuse).mockImplementationOnce(refuse);
  disk.write("a", "new");
  expect(disk.read("a")).toBe("new");
  fs.rmSync.mockImplementationOnce(refuse);
  disk.remove("a");
  expect(disk.exists("a")).toBe(false);
});

test.each(["win32", "linux"])("on %s a lasting refusal is an error, and the file stays whole", (platform) => {
  const disk = diskOn(platform);
  fs.renameSync.mockImplementation(refuse);
  expect(() => disk.write("a", "new")).toThrow("not permitted");
  expect([disk.read("a"), disk.list("tmp")]).toEqual(["old", []]);
});
