import { Flags } from "@oclif/core";
import { describePushed } from "../../../../engine/neo4j/describe.js";
import { SKIPPED } from "../../../../engine/neo4j/push.js";
import { operations } from "../../../../operations/table.js";
import { BaseCommand } from "../../base.js";

export default class Neo4jPush extends BaseCommand {
  static override readonly group = "share";
  static override readonly holdsWholeGraph = true;
  static override summary = "Mirror the graph in Neo4j.";
  static override description =
    "NEO4J_URI, NEO4J_USERNAME and NEO4J_PASSWORD name the server. Once it has a mirror, `sync`, `web` and `mcp` keep that in step.";
  static override examples = ["<%= config.bin %> neo4j push --dry-run", "<%= config.bin %> neo4j push"];
  static override flags = {
    "dry-run": Flags.boolean({ summary: "Count what would change, and write nothing." }),
    force: Flags.boolean({ summary: "Push from any branch, and from a clone that is behind the mirror." }),
    "if-mirrored": Flags.boolean({
      summary: "Push as `sync` does: start no mirror, and do nothing where this clone may not push.",
    }),
  };

  async run(): Promise<void> {
    const { flags } = await this.parse(Neo4jPush);
    const { "dry-run": dryRun, force, "if-mirrored": ifMirrored } = flags;
    await this.respond(
      flags,
      (ws) => operations.pushToNeo4j(ws, { dryRun, force, ifMirrored }),
      (pushed) => {
        if (pushed.skipped) return [`Nothing was pushed. ${SKIPPED[pushed.skipped]}`];
        const [changes, mirror] = [describePushed(pushed), `mirror of ${pushed.repository}`];
        if (!changes && !pushed.started) return [`The ${mirror} is up to date.`];
        const done = `${dryRun ? "Would push" : "Pushed"} to ${pushed.started ? "a new" : "the"} ${mirror}`;
        return [
          `${done}: ${changes || "an empty graph"}.`,
          dryRun
            ? "Nothing was written."
            : pushed.started && "From now on `sync`, `web` and `mcp` keep it in step.",
        ];
      },
    );
  }
}
