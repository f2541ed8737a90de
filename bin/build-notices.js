// Writes the licence of every package whose code or data is in dist, as those licences ask.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as esbuild from "esbuild";

export const NOTICES = new URL("../dist/THIRD-PARTY-NOTICES.txt", import.meta.url);
/** Those that ask only for their notice to be kept. The font's also lets it be bundled with any program. */
const SHIPPABLE =
  /^(?:MIT|MIT-0|ISC|0BSD|BSD-[23]-Clause|Apache-2\.0|BlueOak-1\.0\.0|CC0-1\.0|Unlicense|Zlib|OFL-1\.1)$/;
const LICENCE_FILE = /^(?!.*\.[cm]?[jt]s$)(?:licen[cs]e|copying|notice|third-?party-?notices)\b/i;
const RULE = "=".repeat(100);

/** What a package's own files leave unsaid: it has no licence file, or its authors bundled others into it. */
const UNSAID = {
  "@ai-sdk/provider-utils": ["Copyright 2023 Vercel, Inc."],
  "@asciidoctor/core": [
    "Copyright (C) Dan Allen, Guillaume Grossetie, Anthonny Quérouil and the Asciidoctor Project",
  ],
  "@hono/zod-openapi": ["By Yusuke Wada"],
  "@hono/zod-validator": ["By Yusuke Wada"],
  "@modelcontextprotocol/server": [
    "Includes @cfworker/json-schema (MIT), by Jeremy Danyow",
    "Includes ajv, ajv-formats, fast-deep-equal and json-schema-traverse (MIT), Copyright (c) 2015-2021 Evgeny Poberezkin",
    "Includes content-type (MIT), Copyright (c) 2015 Douglas Christopher Wilson",
    "Includes fast-uri (BSD-3-Clause), Copyright (c) 2011-2021 Gary Court, and 2021-present The Fastify team",
  ],
  "@secretlint/secretlint-rule-preset-recommend": [
    "Includes @textlint/regexp-string-matcher (MIT), Copyright (c) 2018 azu",
    "Includes escape-string-regexp (MIT), Copyright (c) Sindre Sorhus",
    "Includes lodash.sortby, lodash.uniq and lodash.uniqwith (MIT), Copyright jQuery Foundation and other contributors",
    "Includes node-forge (BSD-3-Clause), Copyright (c) 2010, Digital Bazaar, Inc.",
  ],
  "pg-copy-streams": ["Copyright (c) 2013 Brian M. Carlson"],
  "pg-types": ["Copyright (c) 2014 Brian M. Carlson"],
  pgpass: ["Copyright (c) 2013-2016 Hannes Hörl"],
  "rst-compiler": [
    "Includes date-fns (MIT), Copyright (c) 2021 Sasha Koss and Lesha Koss",
    "Includes lodash.merge (MIT), Copyright OpenJS Foundation and other contributors",
  ],
};

const shipped = new Set();

/** Notes the package that holds a file which goes into dist. */
export function noteShipped(file) {
  const [folder] = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file.replaceAll("\\", "/")) ?? [];
  if (folder) shipped.add(folder);
}

/** esbuild's `build`. Every bundle is made with this one, so that none has code without a notice. */
export async function build(options) {
  const result = await esbuild.build({ ...options, metafile: true });
  // Not the outputs' own lists, which leave out a font inside a style sheet.
  for (const file of Object.keys(result.metafile.inputs)) noteShipped(file);
  return result;
}

/** An expression that mixes AND with OR is left to a person. */
function isShippable(expression) {
  const names = expression.replace(/^\((.*)\)$/, "$1").split(/ (?:AND|OR) /);
  const passes = (name) => SHIPPABLE.test(name);
  return expression.includes(" AND ") ? names.every(passes) : names.some(passes);
}

function textIn(folder) {
  const files = readdirSync(folder, { withFileTypes: true }).filter(
    (entry) => entry.isFile() && LICENCE_FILE.test(entry.name),
  );
  const texts = files.map(({ name }) => readFileSync(join(folder, name), "utf8"));
  return texts.join("\n").replaceAll("\r\n", "\n").trim();
}

/** The notices of the packages in these folders. Packages with the same text share it. */
export function noticesOf(folders) {
  const titlesByText = new Map();
  const faults = [];
  for (const folder of [...folders].sort()) {
    const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    const text = [textIn(folder), ...(UNSAID[name] ?? [])].filter(Boolean).join("\n\n");
    if (!isShippable(String(license)))
      faults.push(`${name} has the licence ${license}, which we cannot ship.`);
    else if (!text) faults.push(`${name} has no licence file.`);
    titlesByText.set(text, new Set(titlesByText.get(text)).add(`${name}@${version} (${license})`));
  }
  if (faults.length) throw new Error(`${faults.join("\n")}\nSee "Releasing" in CONTRIBUTING.md.`);
  return [
    "context-graph includes these packages, each under its own licence.\nWhere an entry only names its licence, the terms are those given in full under another entry.\n",
    ...[...titlesByText].map(([text, titles]) => `${RULE}\n${[...titles].join("\n")}\n${RULE}\n\n${text}\n`),
  ].join("\n");
}

/** The packages that the notices name, as `NAME@VERSION`. */
export function packagesIn(notices) {
  return [...notices.matchAll(/^(\S+@\d\S*) \(.+\)$/gm)].map(([, id]) => id);
}

export function writeNotices() {
  writeFileSync(NOTICES, noticesOf(shipped));
}
