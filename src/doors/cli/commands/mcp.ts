import { Flags } from "@oclif/core";
import { findPlace } from "../../../engine/workspace/place.js";
import { Store } from "../../../store/store.js";
import { BaseCommand } from "../base.js";
import { REPEATABLE } from "../flags.js";
import { MODEL_FLAGS } from "../model-flags.js";
import { keepNeo4jInStep } from "../neo4j-follower.js";

export default class Mcp extends BaseCommand {
  static override readonly group = "share";
  static override summary = "Serve the graph to an agent over MCP, on stdin and stdout.";
  static override examples = ["<%= config.bin %> mcp", "<%= config.bin %> mcp -C ~/shop --allow ~/notes"];
  static override flags = {
    allow: Flags.string({
      summary: "A folder outside the project that tools may read and write. Repeatable.",
      helpValue: "DIR",
      ...REPEATABLE,
    }),
    hub: Flags.boolean({
      summary: "Serve the hub alone. Without this, its tools join the others if one is set up.",
    }),
    ...MODEL_FLAGS,
  };

  async run(): Promise<void> {
    const { flags } = await this.parse(Mcp);
    if (flags.hub) return (await import("../../mcp/stdio.js")).serveHubOverStdio(this.hubSession(flags));
    const options = this.workspaceOptions(flags);
    const { cwd, base, home } = findPlace(
      options.cwd ?? process.cwd(),
      options.dbPath ?? process.env.CONTEXT_GRAPH_DB,
    );
    // A plug-in starts this in every folder. With a flag, Claude Code would not know it for the server that `connect` adds.
    const idle = Boolean(process.env.CONTEXT_GRAPH_PLUGIN) && !new Store(base, home).hasGraph();
    (await import("../../mcp/stdio.js")).serveOverStdio({ ...options, cwd, allow: flags.allow, idle });
    if (!idle) keepNeo4jInStep(options);
  }
}
