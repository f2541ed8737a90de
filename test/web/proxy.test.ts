import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir, userInfo } from "node:os";
import { join } from "node:path";
import { Agent, fetch } from "undici";
import { describe, expect, onTestFinished, test } from "vitest";
import { WebSocket } from "ws";
import { BROWSER, open } from "../support/browser.js";
import { Repo } from "../support/repo.js";
import { EXPIRY, PATIENCE, STORAGE, serve } from "../support/web.js";

const installed = !spawnSync("nginx", ["-v"]).error && !spawnSync("openssl", ["version"]).error;

async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

/** The server behind nginx with TLS, below a path, set up as the manual says. */
async function behindNginx(repo) {
  const server = await serve(repo, { allowHosts: ["localhost"], oneProcess: false });
  const folder = mkdtempSync(join(tmpdir(), "context-graph-nginx-"));
  const request =
    "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem -out cert.pem";
  const name = "-subj /CN=localhost -addext subjectAltName=DNS:localhost";
  execFileSync("openssl", `${request} ${name}`.split(" "), { cwd: folder, stdio: "pipe" });
  const manual = readFileSync(new URL("../../docs/web.md", import.meta.url), "utf8");
  const location = /```nginx\r?\n([^`]+)```/.exec(manual)[1].replace("http://127.0.0.1:4680", server.url);
  const port = await freePort();
  const scratch = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
    (each) => `${each}_temp_path ${each};`,
  );
  writeFileSync(
    join(folder, "nginx.conf"),
    `daemon off; user ${userInfo().username}; pid nginx.pid; events {}
    http { access_log off; ${scratch.join(" ")}
      server { listen 127.0.0.1:${port} ssl; ssl_certificate cert.pem; ssl_certificate_key key.pem; ${location} } }`,
  );
  const nginx = spawn("nginx", ["-p", folder, "-c", "nginx.conf", "-e", "error.log"], { stdio: "ignore" });
  const ca = readFileSync(join(folder, "cert.pem"));
  const dispatcher = new Agent({ connect: { ca } });
  onTestFinished(async () => {
    await dispatcher.destroy();
    if (nginx.kill()) await once(nginx, "exit");
    rmSync(folder, { recursive: true });
  });
  const url = `https://localhost:${port}/graph/`;
  const api = (path, init = {}) => fetch(`${url}api/context/${path}`, { ...init, dispatcher });
  await expect.poll(async () => (await api("health")).status, PATIENCE).toBe(200);
  return { url, ca, api, token: server.token };
}

describe.skipIf(!installed)("behind a reverse proxy with TLS (needs nginx and openssl)", () => {
  test("the API and the WebSocket work with the token, and not without", async () => {
    const { url, ca, api, token } = await behindNginx(await Repo.adopted(EXPIRY));
    const headers = { authorization: `Bearer ${token}`, origin: new URL(url).origin };
    const connect = (sent) => new WebSocket(`${url.replace("https", "wss")}ws/graph`, { ca, headers: sent });
    expect((await api("graph/stats")).status).toBe(401);
    await expect(once(connect({}), "open")).rejects.toThrow("401");
    expect((await api("graph/stats", { headers: { ...headers, origin: "https://other.test" } })).status).toBe(
      403,
    );

    const [socket, heard] = [connect(headers), []];
    onTestFinished(() => socket.terminate());
    socket.on("message", (data) => heard.push(String(data)));
    await expect.poll(() => heard.join(), PATIENCE).toContain(EXPIRY);
    await api("contribute", { method: "POST", headers, body: JSON.stringify({ learning: STORAGE }) });
    await expect.poll(() => heard.join(), PATIENCE).toContain(STORAGE);

    // nginx refuses a body of over 1 MB unless it is told otherwise.
    const body = JSON.stringify({ title: "Minutes", content: "We met." }).padEnd(2_000_000);
    expect(await (await api("ingest", { method: "POST", headers, body })).json()).toMatchObject({
      documents: 1,
    });
  });

  test.skipIf(!BROWSER)("the page opens from its link and follows the graph (needs Chromium)", async () => {
    const repo = await Repo.adopted(EXPIRY);
    const { url, token } = await behindNginx(repo);
    const { shows, visit, requests } = await open(`${url}#token=${token}`, { ignoreHTTPSErrors: true });
    await visit("Browse");
    await shows("main").toContain(EXPIRY);
    repo.cli(["contribute", STORAGE]);
    await shows("main").toContain(STORAGE);
    expect(requests.filter((each) => !each.startsWith(url) && !each.startsWith("data:"))).toEqual([]);
  });
});
