import { aboutOf } from "../hub/about.js";
import { namedEmbedder } from "../read/embedder-choice.js";
import { HubSession } from "../workspace/hub-session.js";
import { counted } from "../workspace/reporter.js";
import type { Workspace } from "../workspace/workspace.js";
import { type Finding, off, ok, warn } from "./finding.js";

export async function checkHub({ options }: Workspace): Promise<Finding> {
  const session = new HubSession(options);
  if (!session.settings.hubUrl)
    return off("None is set up.", "Set CONTEXT_GRAPH_HUB_URL to ask across repositories.");
  const repositories = await session.repositories().finally(() => session.close());
  if (!repositories.length)
    return warn("It answers, and has no repository.", "`context-graph hub add` adds one.");
  const own = namedEmbedder(session)?.model;
  const other = own && repositories.find(({ model }) => model && model !== own);
  if (other) {
    return warn(
      `${other.name} was embedded with ${other.model}, and your settings name ${own}, so only its keywords are searched.`,
      "Use one embedding model wherever the hub is filled or asked.",
    );
  }
  const [oldest = ""] = repositories.map((each) => aboutOf(each).syncedAt ?? "").sort();
  return ok(
    `It holds ${counted(repositories.length, "repository", "repositories")}, and the oldest sync is from ${oldest.slice(0, 10)}.`,
  );
}
