import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync } from "node:fs";
import { dirname } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { POSTGRES } from "../support/postgres.js";
import { freePort } from "../support/postgres-server.js";
import { CLI, Repo, scratch } from "../support/repo.js";

test.skipIf(!POSTGRES)(
  "`hub start` gives a hub that needs no setting, and keeps it across a restart",
  async () => {
    const [repo, data, env] = [Repo.create(), scratch("data"), { CONTEXT_GRAPH_HOME: scratch("home") }];
    // Under root, the server runs as another user.
    chmodSync(dirname(data), 0o755);
    const start = async () => {
      const args = [CLI, "hub", "start", "--data", data, "--port", String(await freePort())];
      const server = spawn(process.execPath, args, {
        env: { ...process.env, ...env },
        stdio: ["ignore", "pipe", "inherit"],
      });
      const ended = once(server, "exit");
      const stop = () => server.kill() && ended;
      onTestFinished(stop);
      expect(String(await Promise.race([once(server.stdout, "data"), ended]))).toContain(
        "is running on port",
      );
      return stop;
    };
    const stop = await start();
    expect(repo.cli(["hub", "add"], { env }).stdout).toMatch(/^origin: added/);
    expect(await stop()).toEqual([0, null]);
    await start();
    expect(repo.cli(["hub", "list"], { env }).stdout).toMatch(/^origin +main/m);
  },
);
