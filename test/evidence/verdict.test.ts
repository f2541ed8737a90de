import { describe, expect, test } from "vitest";
import { brokenBy } from "../../src/evidence/breaks.js";
import { Code } from "../../src/evidence/code.js";
import { hexOf } from "../../src/evidence/evidence.js";
import { evidenceFromCommit } from "../../src/evidence/from-commit.js";
import { TextEvidence } from "../../src/evidence/from-text.js";
import { printOfName } from "../../src/evidence/prints.js";
import { Search } from "../../src/evidence/search.js";
import { namesIn } from "../../src/evidence/statement.js";
import { readTokens } from "../../src/evidence/tokens.js";
import { assignmentsIn } from "../../src/evidence/values.js";
import { judge } from "../../src/evidence/verdict.js";

const UPLOAD = `export const MAX_PARTS = 64;

export async function upload(bucket, stream) {
  const session = await bucket.openSession(stream.name);
  for await (const part of stream.parts()) {
    await session.send(part);
  }
  return session.commit();
}
`;
const DRAIN = "    if (session.pending > window.capacity) await session.drain(window);\n";
const THROTTLED = UPLOAD.replace("    await session.send", `${DRAIN}$&`);

function verdict(evidence, own, others = {}) {
  const search = new Search(new Map([[0, evidence]]));
  const sightings = (files) =>
    new Map(
      Object.entries(files).flatMap(([path, text]) =>
        [...search.in(text).values()].map((seen) => [path, seen]),
      ),
    );
  return judge(evidence, sightings({ own }), sightings(others));
}

function noted(text, source, lines?) {
  const taking = new TextEvidence(text);
  const file = new Code(source);
  taking.read(file, true);
  if (lines) taking.point(file, lines);
  return taking.evidence;
}

const mined = (text, before, after, path = "upload.js") =>
  evidenceFromCommit(text, [{ path, before, after }]);

describe("prints", () => {
  const hashes = (text) => [...readTokens(text).code.hashes];

  test("are committed, so they never change", () => {
    expect(hexOf(["maxAge", "a <= b", "größe"].map(printOfName))).toMatchInlineSnapshot(
      `"52fddd2b a3b98ce8 cd38f49a"`,
    );
  });

  test.each([
    ["wrapping, quotes and commas", "send('a', b)", 'send(\n  "a",\n  b,\n);'],
    ["CRLF and a byte order mark", "// a\nsend(a)\n", "\uFEFF// a\r\nsend(a)\r\n"],
    ["a naming style", "var maxAge = 5_000", "const MAX_AGE = 5000"],
    ["a config file's syntax", "max-age: 5", '"max_age" = 5'],
    ["a comment after the code", "send(a)", "send(a) # why"],
  ])("are blind to %s", (_, one, other) => expect(hashes(other)).toEqual(hashes(one)));

  test("see a comparison turn", () => expect(hashes("a < b")).not.toEqual(hashes("a <= b")));
});

test.each([
  ["export const LIMIT: number = 30;", "LIMIT", "30"],
  ["const LIMIT: Duration = Duration::from_secs(30);", "LIMIT", "30"],
  ["\tlimit = 30 * time.Second // why", "limit", "30 * second"],
  ["#define LIMIT (16 * 1024)", "LIMIT", "16 * 1024"],
  ["private static final long LIMIT = 30_000L;", "LIMIT", "30000L"],
  ["  keep-alive: off", "keep-alive", "off"],
  ["dial(host, { keepAlive: true, port })", "keepAlive", "true"],
  ['    "@scope/watcher": "^4.0.1",', "watcher", "4.0.1"],
  ['watcher = { version = "0.4", features = ["a"] }', "watcher", "0.4"],
  ["\texample.com/org/watcher v1.0.9", "watcher", "1.0.9"],
  ['    "watcher[http]>=1.2,<2",', "watcher", "1.2"],
  ["gem 'watcher', '~> 2.7'", "watcher", "2.7"],
])("%s sets a value", (line, name, value) => {
  expect(assignmentsIn(line, 1)).toContainEqual(expect.objectContaining({ name, value, plain: true }));
});

test("a text names what it says is there, and not what it rejects, files or products", () => {
  const text =
    "Call `Pool.acquire()` and flushAll instead of `openSocket` on macOS; see `db/pool.ts`. Never use `eval`.";
  expect(namesIn(text)).toEqual(["acquire", "flushAll"]);
});

describe("a value", () => {
  const evidence = noted("`MAX_PARTS` is 64, because the store refuses more.", UPLOAD);

  test("fails with what it was and is", () => {
    expect(verdict(evidence, UPLOAD.replace("64", "128")).change).toBe("`MAX_PARTS` was 64 and is now 128");
  });

  test("is not upheld by a namesake in another file", () => {
    expect(verdict(evidence, UPLOAD.replace("64", "128"), { other: UPLOAD }).change).toBeDefined();
  });

  test("follows its constant to another file, or to another name", () => {
    const limits = "export const MAX_PARTS = 64;";
    expect(verdict(evidence, 'import { MAX_PARTS } from "./limits";', { limits }).movedTo).toEqual([
      "limits",
    ]);
    expect(
      verdict(evidence, "const STORE_LIMIT = 64;\nconst MAX_PARTS = STORE_LIMIT;").change,
    ).toBeUndefined();
  });

  test("is found from words and units", () => {
    const source = "const RETRIES = 5;\nconst CONNECT_TIMEOUT_MS = 5000;";
    expect(noted("We give up connecting after a five-second timeout.", source).values).toEqual({
      CONNECT_TIMEOUT_MS: "5000",
    });
  });

  test("is no evidence for a note that only names the constant", () => {
    const named = noted("`MAX_PARTS` is the store's to decide.", UPLOAD);
    expect(verdict(named, UPLOAD.replace("64", "128")).change).toBeUndefined();
    expect(verdict(named, "nothing").change).toBe("`MAX_PARTS` is gone");
  });

  test("that is an argument counts when the note gives it", () => {
    const line = "return withRetries(sendInvoice, 3, logger.child(invoice.id), backoff.linear);";
    const evidence = noted("The bank locks us out after 3 tries.", line, [1]);
    expect(verdict(evidence, line.replace("3", "5")).change).toBeDefined();
  });
});

describe("a commit's code", () => {
  const evidence = mined("Drain before sending, or memory runs out.", UPLOAD, THROTTLED);

  test("holds through a rename of its variables", () => {
    expect(verdict(evidence, THROTTLED.replaceAll("session", "transfer")).change).toBeUndefined();
  });

  test.each([
    ["taken out", UPLOAD],
    ["commented out", THROTTLED.replace("    if", "    // if")],
  ])("fails when it is %s", (_, text) => expect(verdict(evidence, text).change).toBeDefined());

  test("is followed to a file that has it, and not to one that has its words", () => {
    const words = "capacity(1); x > y; window(2); drain(3); pending(4); if (z) stop();";
    expect(verdict(evidence, UPLOAD, { moved: DRAIN, words }).movedTo).toEqual(["moved"]);
    expect(verdict(evidence, UPLOAD, { words }).change).toBeDefined();
  });

  test("holds when rewritten under the comment that explains it", () => {
    const why = "    // Unsent chunks pile up in memory on slow links.\n";
    const explained = mined("Drain first.", UPLOAD, THROTTLED.replace("    if", `${why}$&`));
    const rewritten = UPLOAD.replace("    await session.send", `${why}    await ready();\n$&`);
    expect(verdict(explained, rewritten).change).toBeUndefined();
  });
});

test("a change of punctuation alone holds as long as the code that it is in", () => {
  const listed = UPLOAD.replace("(stream.name)", "([stream.name])");
  const evidence = mined("Pass a list.", UPLOAD, listed);
  expect(verdict(evidence, listed).change).toBeUndefined();
  expect(verdict(evidence, "export const upload = sdk.put;").change).toBeDefined();
});

test("a lesson about a removal holds while the code is absent and its surroundings stand", () => {
  const evidence = mined("Stop draining, because it deadlocks.", THROTTLED, UPLOAD);
  expect(verdict(evidence, UPLOAD).change).toBeUndefined();
  expect(verdict(evidence, THROTTLED).change).toBe("what it removed is back");
  expect(verdict(evidence, "export const upload = sdk.put;").change).toBe(
    "the code around what it removed is gone",
  );
});

describe("a dependency", () => {
  const manifest = (line) => `{\n  "dependencies": {\n    ${line}\n  }\n}\n`;
  const change = (text, before, after) => mined(text, manifest(before), manifest(after), "package.json");

  test("holds at the version that the item gives", () => {
    const evidence = change("Move to watcher 4.", '"watcher": "^3.6.0"', '"watcher": "^4.0.1"');
    expect(verdict(evidence, manifest('"watcher": "^4.2.0"')).change).toBeUndefined();
    expect(verdict(evidence, manifest('"watcher": "^3.6.0"')).change).toBe(
      "`watcher` was 4 and is now 3.6.0",
    );
  });

  test("is never given the version of a package that ends in its name", () => {
    const evidence = change("Move to watcher 4.", '"watcher": "^3.6.0"', '"watcher": "^4.0.1"');
    const changeWith = (...lines) => verdict(evidence, manifest(lines.join(",\n"))).change;
    expect(changeWith('"@types/watcher": "^9.6.0"')).toBe("`watcher` is no longer 4");
    expect(changeWith('"@acme/watcher": "^9.6.0"')).toBe("`watcher` is no longer 4");
    expect(changeWith('"@types/watcher": "^9.6.0"', '"watcher": "^5.0.0"')).toBe(
      "`watcher` was 4 and is now 5.0.0",
    );
  });

  test("that was pinned fails when it is raised", () => {
    const evidence = change("Pin watcher, which leaks.", '"watcher": "^3.6.0"', '"watcher": "3.5.3"');
    expect(verdict(evidence, manifest('"watcher": "3.5.4"')).change).toBeDefined();
  });

  test("that was chosen holds at any version, until it goes", () => {
    const evidence = change("Use watcher, not poller.", '"poller": "^1.0.0"', '"watcher": "^3.6.0"');
    expect(verdict(evidence, manifest('"watcher": "^9.1.2"')).change).toBeUndefined();
    expect(verdict(evidence, manifest('"poller": "^2.0.0"')).change).toBe("`watcher` is gone");
  });
});

test.each([
  ['const dbPassword = "tulip42";', "tulip42"],
  ["const CARD_PIN = 4821;", "4821"],
])("%s leaves no value and no print that a guess could be checked against", (line, secret) => {
  const taken = (text) => [noted("It is shared.", text, [1]), mined("Share it.", "", text)];
  expect(taken(line)).toEqual(taken(line.replace(secret, "7305")));
});

test.each([
  [
    "class Pool:\n    def take(self):\n        pass\n\n    def give(self):\n        pass\n",
    "Pool.give",
    [5, 6],
  ],
  ["x := take()\n\nfunc (p *Pool) take() int {\n\treturn 1\n}\n", "take", [3, 4]],
  ["int take(void);\n\nint take(void)\n{\n  return 1;\n}\n", "take", [3, 4, 5]],
  ["jobs:\n  lint:\n    run: x\n  test:\n    run: y\n", "lint", [2, 3]],
])("a symbol is its declaration and what is indented under it", (source, symbol, lines) => {
  expect(new Code(source).symbol(symbol)).toEqual(lines);
});

describe("a change", () => {
  const items = new Map([
    ["value", noted("`MAX_PARTS` is 64.", THROTTLED)],
    ["code", mined("Drain before sending.", UPLOAD, THROTTLED)],
  ]);
  const broken = (after, ...others) =>
    Object.fromEntries(
      brokenBy(items, [{ path: "a", before: THROTTLED, after }, ...others], (_, path) => path === "a"),
    );

  test("breaks only the item whose evidence it touches, at that line", () => {
    expect(broken(THROTTLED.replace("64", "9"))).toEqual({
      value: { change: "`MAX_PARTS` was 64 and is now 9", path: "a", line: 1 },
    });
    expect(broken(UPLOAD)).toMatchObject({ code: { line: 6 } });
    expect(broken(THROTTLED.replace("commit", "finish"))).toEqual({});
  });

  test("that moves the code to another file breaks nothing", () => {
    expect(broken("", { path: "b", before: "", after: THROTTLED })).toEqual({});
  });
});
