import { Flags } from "@oclif/core";
import { describePulled } from "../../../../engine/neo4j/describe.js";
import { operations } from "../../../../operations/table.js";
import { BaseCommand } from "../../base.js";

export default class Neo4jPull extends BaseCommand {
  static override readonly group = "share";
  static override summary = "Take the entities and edges that were added in Neo4j into the inbox.";
  static override description =
    "It takes the nodes with the label ForContextGraph whose `repository` is this one, and the relationships among those and our entities.";
  static override examples = ["<%= config.bin %> neo4j pull --dry-run", "<%= config.bin %> neo4j pull"];
  static override flags = {
    "dry-run": Flags.boolean({ summary: "Count what would change, and write nothing." }),
  };

  async run(): Promise<void> {
    const { flags } = await this.parse(Neo4jPull);
    const dryRun = flags["dry-run"];
    await this.respond(
      flags,
      (ws) => operations.pullFromNeo4j(ws, { dryRun }),
      (pulled) => {
        const changes = describePulled(pulled);
        if (!changes) return [`Neo4j has nothing new for ${pulled.repository}.`];
        return dryRun
          ? [`Would pull from Neo4j: ${changes}.`, "Nothing was written."]
          : [`Pulled from Neo4j: ${changes}.`, "It is in the inbox, which queries already see."];
      },
    );
  }
}
