/** Which doors offer which operations, and why the other doors do not. Private ones start with `me.`, and the hub's with `hub.`. */
export const OFFERS = [
  {
    doors: "cli mcp http library",
    operations: "query guard stats contribute edit forget restore confirm ingestText",
  },
  {
    doors: "cli mcp library",
    gap: "They work on the server's own checkout and folders. A client of the API sends texts and uploads.",
    operations: "sync ingestFiles ingestDir",
  },
  {
    doors: "cli mcp library",
    gap: "It is asked from a checkout, by whoever is about to edit a file. The web server offers it through MCP.",
    operations: "why",
  },
  {
    doors: "cli mcp",
    gap: "The page draws these from the graph that it holds, and the library's structured query walks the graph.",
    operations: "entities traverse path timeline precedents",
  },
  {
    doors: "cli mcp",
    gap: "They let an agent stand in for a model. A program gives the library an extractor instead.",
    operations: "distillNext distillSubmit",
  },
  {
    doors: "cli mcp",
    gap: "A program or a client of the API gets the graph itself, and writes its own files.",
    operations: "exportFile",
  },
  {
    doors: "cli mcp",
    gap: "The private store is for its owner and their own agent, over stdio: never for a server or a program.",
    operations: "me.add me.list me.search",
  },
  {
    doors: "cli http",
    gap: "An agent or a program has a model of its own, to which it gives the bundle from `query`.",
    operations: "ask",
  },
  {
    doors: "cli http",
    gap: "A person settles conflicts. Agents and programs are told of one when they contribute, and can supersede.",
    operations: "conflicts dismissConflict merge",
  },
  {
    doors: "cli http",
    gap: "A person decides which documents the team keeps. An agent or a program revises one by ingesting it again.",
    operations: "storedDocuments removeDocument restoreDocument",
  },
  {
    doors: "cli library",
    gap: "They carry the whole graph, too much for a model or one response. Servers give pages, and MCP has `sync`.",
    operations: "push pull exportGraph",
  },
  {
    doors: "mcp http library",
    gap: "The command line has `list` and `entities`.",
    operations: "nodes",
  },
  {
    doors: "mcp http",
    gap: "Figures for a dashboard. The command line and the library have `stats`.",
    operations: "metrics passageCounts",
  },
  {
    doors: "cli",
    gap: "They set up or examine this machine or clone, which its owner does at a terminal.",
    operations: "init setup connect disconnect installGitHooks uninstallGitHooks uninstall doctor status",
  },
  {
    doors: "cli",
    gap: "The other doors get these as steps of `sync` or of a read. A person, a git hook or CI runs them alone.",
    operations: "ingest validate rebalance index refreshReplica warmGuard pushToNeo4j pullFromNeo4j",
  },
  {
    doors: "cli",
    gap: "It silences a warning for the whole team. An agent proposes that in a commit trailer, which a reviewer sees.",
    operations: "dismissWarning",
  },
  {
    doors: "cli",
    gap: "The page goes through the queue one item at a time, with `reviewPage` and `answerReview`.",
    operations: "reviewQueue accept",
  },
  {
    doors: "cli http",
    gap: "A review is a person's check on what was mined and on agents, so neither MCP nor the library offers it.",
    operations: "answerReview",
  },
  {
    doors: "http",
    gap: "They serve the page's Review. The command line has `review`, `list --all` and `restore`.",
    operations: "reviewPage undoReview hiddenItems",
  },
  {
    doors: "cli",
    gap: "Reports for a terminal or a CI job.",
    operations: "planSync check diff summarize commentSummary analyze show list exportText exportPage",
  },
  {
    doors: "cli",
    gap: "They erase text for good or undo a person's ruling, so they are left to a person with the checkout.",
    operations: "purge unmerge",
  },
  {
    doors: "cli",
    gap: "Only its owner may switch, feed, empty or disclose the private store.",
    operations:
      "me.status me.enable me.disable me.pause me.collect me.forget me.clear me.promote me.export me.query",
  },
  {
    doors: "mcp",
    gap: "An agent may have no file access, and needs the user's leave for the private store. Other callers do not.",
    operations: "entryFile me.admitAgent",
  },
  {
    doors: "http",
    gap: "They feed the page's screens. The other doors have `query`, `traverse` and `export`.",
    operations:
      "node edges graphPage searchNodes searchPassages documents passages itemsToReview metricSeries pageGraph project",
  },
  {
    doors: "http",
    gap: "They show code to someone with no checkout. Whoever has one has `why` and `show`.",
    operations: "code codeLessons evidence",
  },
  {
    doors: "http",
    gap: "Only a server gets files as bytes, or catches up before its first request.",
    operations: "ingestUploads catchUp",
  },
  {
    doors: "cli mcp http",
    gap: "A program asks the hub's server.",
    operations: "hub.query hub.precedents hub.entities hub.list",
  },
  {
    doors: "cli http",
    gap: "An agent gets an item's sources with the answer that names it.",
    operations: "hub.show",
  },
  {
    doors: "cli",
    gap: "The hub's servers take no writes. Its operator or a CI job fills it.",
    operations: "hub.start hub.add hub.sync hub.remove",
  },
  {
    doors: "library",
    gap: "A step of the structured query. The other doors have `traverse`.",
    operations: "reachedFrom",
  },
];
