import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { NOTICES, noticesOf, packagesIn } from "../../bin/build-notices.js";
import { Repo, scratch } from "../support/repo.js";

function packageWith(license, files: Record<string, string> = { LICENSE: "Terms.\r\n" }, name = "tool") {
  const folder = new Repo(scratch());
  folder.write("package.json", JSON.stringify({ name, version: "1.0.0", license }));
  for (const [path, text] of Object.entries(files)) folder.write(path, text);
  return folder.root;
}

test("the notices cover the command, the parsers' thread, the page and its font", () => {
  const notices = readFileSync(NOTICES, "utf8");
  const names = packagesIn(notices).map((id) => id.replace(/@\d.*/, ""));
  expect(names).toEqual(
    expect.arrayContaining(["@oclif/core", "rst-compiler", "preact", "@fontsource-variable/inter"]),
  );
  expect(names).not.toContain("vitest");
  // Some entries only name these licences, and rest on the full terms under another.
  expect(notices).toMatch(/Permission is hereby granted, free of charge/);
  expect(notices).toMatch(/TERMS AND CONDITIONS FOR USE, REPRODUCTION, AND DISTRIBUTION/);
  expect(notices).toMatch(/Neither the name of the copyright holder/);
});

test("no build script can make a bundle that the notices do not see", () => {
  const scripts = readdirSync("bin").filter((name) => name.endsWith(".js"));
  const direct = scripts.filter((name) =>
    /^import (?!\{ transform \}).* from "esbuild"/m.test(readFileSync(join("bin", name), "utf8")),
  );
  expect(direct).toEqual(["build-notices.js"]);
});

test.each(["GPL-3.0-only", "MIT AND LGPL-3.0-or-later", "SEE LICENSE IN LICENSE", undefined])(
  "a package under %s stops the build",
  (license) =>
    expect(() => noticesOf([packageWith(license)])).toThrow(/^tool has the licence .* cannot ship/),
);

test("a package without a notice stops the build", () => {
  const folder = packageWith("MIT", { "license.js": "export {};" });
  expect(() => noticesOf([folder])).toThrow("tool has no licence file");
});

test("a choice of licences needs one that we can ship, and a NOTICE file goes with it", () => {
  const notices = noticesOf([
    packageWith("(GPL-2.0 OR Apache-2.0)", { "LICENSE-APACHE": "Apache's terms.", NOTICE: "Made by us." }),
    packageWith("MIT", undefined, "one"),
    packageWith("MIT", undefined, "two"),
  ]);
  expect(packagesIn(notices).sort()).toEqual(["one@1.0.0", "tool@1.0.0", "two@1.0.0"]);
  expect(notices).toMatch(/Apache's terms\.\s+Made by us\./);
  expect(notices.match(/^Terms\.$/gm)).toHaveLength(1);
});
