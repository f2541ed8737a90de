import { once } from "node:events";
import { Flags } from "@oclif/core";
import { BaseCommand } from "../base.js";
import { REPEATABLE } from "../flags.js";
import { MODEL_FLAGS } from "../model-flags.js";
import { keepNeo4jInStep } from "../neo4j-follower.js";

export default class Web extends BaseCommand {
  static override readonly group = "share";
  static override summary = "Serve the graph as a web page, an HTTP API and MCP over HTTP.";
  static override description =
    "Beyond loopback, or behind a proxy, requests need a token. It is made once and kept in " +
    ".context-graph/web-token, unless CONTEXT_GRAPH_WEB_TOKEN gives one.";
  static override examples = [
    "<%= config.bin %> web",
    "<%= config.bin %> web --host 0.0.0.0",
    "<%= config.bin %> web --allow-host graph.example.com",
    "<%= config.bin %> web --hub --host 0.0.0.0 --tokens /etc/hub-tokens",
  ];
  static override flags = {
    host: Flags.string({ summary: "The address to listen on.", helpValue: "HOST", default: "127.0.0.1" }),
    port: Flags.integer({
      summary: "The port to listen on; 0 takes a free one.",
      helpValue: "PORT",
      default: 4680,
      min: 0,
      max: 65535,
    }),
    "allow-host": Flags.string({
      summary: "Also answer to this name, such as a reverse proxy's. Repeatable.",
      helpValue: "NAME",
      ...REPEATABLE,
    }),
    hub: Flags.boolean({ summary: "Serve the hub, which takes no writes.", helpGroup: "HUB" }),
    tokens: Flags.string({
      summary: "A file with a line for each token: the token, then the repositories that it sees.",
      helpValue: "FILE",
      helpGroup: "HUB",
      dependsOn: ["hub"],
    }),
    ...MODEL_FLAGS,
  };

  async run(): Promise<void> {
    const { flags } = await this.parse(Web);
    const options = {
      ...this.workspaceOptions(flags),
      host: flags.host,
      port: flags.port,
      allowHosts: flags["allow-host"],
    };
    const { close, ...server } = flags.hub
      ? await (await import("../../http/hub/server.js")).startHubServer({ ...options, tokens: flags.tokens })
      : await (await import("../../http/server.js")).startServer(options);
    const stopped = Promise.race([once(process, "SIGINT"), once(process, "SIGTERM")]);
    const [own, ...others] = server.links;
    const lines = [
      `Page:   ${own}`,
      ...others.map((link) => `Share:  ${link}`),
      `API:    ${server.url}/api/context/openapi.json`,
      `MCP:    ${server.url}/mcp`,
      ...(server.token
        ? [`Anyone with the link can ${flags.hub ? "read the whole hub" : "read and change the graph"}.`]
        : []),
      "Ctrl+C stops the server.",
    ];
    process.stdout.write(`${flags.json ? JSON.stringify(server) : lines.join("\n")}\n`);
    keepNeo4jInStep(this.workspaceOptions(flags));
    await stopped;
    await close();
  }
}
