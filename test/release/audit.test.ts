import { execFile } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { scratch } from "../support/repo.js";

/** Audits with the real npm, against a registry that has an advisory for these packages, or else refuses. */
async function audit(vulnerable?: string[]) {
  const advisory = {
    id: 1,
    url: "https://advisories.example/1",
    title: "Unsafe",
    severity: "high",
    vulnerable_versions: "*",
  };
  const registry = createServer((request, response) => {
    const isAnswered = vulnerable && request.url.endsWith("/advisories/bulk");
    response.writeHead(isAnswered ? 200 : 404, { "content-type": "application/json" });
    response.end(
      JSON.stringify(Object.fromEntries(isAnswered ? vulnerable.map((name) => [name, [advisory]]) : [])),
    );
  });
  await once(registry.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void registry.close());
  const env = {
    ...process.env,
    npm_config_registry: `http://127.0.0.1:${registry.address().port}`,
    npm_config_noproxy: "127.0.0.1",
    npm_config_cache: scratch(),
  };
  return new Promise((done) =>
    execFile(process.execPath, ["bin/audit.js", "."], { env }, (error, stdout, stderr) =>
      done({ status: error?.code ?? 0, said: stdout + stderr }),
    ),
  );
}

test.each([
  ["a devDependency that is bundled", ["preact"], 1, /^SHIPPED: preact@/m],
  ["a tool that nobody gets", ["vitest"], 0, /^not shipped: vitest@/m],
  ["a registry that refuses", undefined, 2, /Nothing was audited/],
])("the audit tells of %s", async (_, vulnerable, status, said) => {
  expect(await audit(vulnerable)).toEqual({ status, said: expect.stringMatching(said) });
});
