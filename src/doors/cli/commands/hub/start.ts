import { Flags } from "@oclif/core";
import { UserError } from "../../../../errors.js";
import { hubOperations } from "../../../../operations/hub-table.js";
import { BaseCommand } from "../../base.js";

export default class HubStart extends BaseCommand {
  static override readonly group = "share";
  static override summary = "Run a database for the hub on this machine, until Ctrl+C.";
  static override description =
    "It uses a PostgreSQL with pgvector from the PATH, or installs one from conda-forge with micromamba. " +
    "It listens on loopback, and its address goes into your own config unless that names another hub.";
  static override examples = ["<%= config.bin %> hub start", "<%= config.bin %> hub start --data /srv/hub"];
  static override flags = {
    data: Flags.string({
      summary: "The folder that it is kept in. The default is in your cache.",
      helpValue: "DIR",
    }),
    port: Flags.integer({
      summary: "The port to listen on.",
      helpValue: "PORT",
      default: 4681,
      min: 1,
      max: 65535,
    }),
  };

  async run(): Promise<void> {
    const { flags } = await this.parse(HubStart);
    const { ended, stop, ...database } = await hubOperations.start(this.hubSession(flags), flags);
    let stopped = false;
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
      process.on(signal, () => {
        stopped = true;
        stop();
      });
    }
    const lines = [
      `The hub's database is running on port ${database.port}, from ${database.folder}.`,
      database.config
        ? `Its address is in ${database.config}.`
        : `Your settings name another hub. To use this one, set CONTEXT_GRAPH_HUB_URL to what ${database.addressFile} holds.`,
      "In another terminal: context-graph hub add FOLDER-OR-URL",
      "Ctrl+C stops it.",
    ];
    process.stdout.write(`${flags.json ? JSON.stringify(database) : lines.join("\n")}\n`);
    await ended;
    if (!stopped) throw new UserError("PostgreSQL has ended.", "Run this again; --verbose shows its log.");
  }
}
