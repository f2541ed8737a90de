import { operation } from "./operation.js";

/**
 * Everything that a door can ask of the team's graph. A handler checks its own input, so every door refuses alike.
 * Every command loads this file, so it imports nothing else up front.
 */
export const operations = {
  // Reading
  query: operation(async () => (await import("../engine/read/query.js")).query),
  why: operation(async () => (await import("../engine/read/why.js")).why),
  ask: operation(async () => (await import("../engine/read/ask.js")).ask),
  show: operation(async () => (await import("../engine/read/inspect.js")).show),
  list: operation(async () => (await import("../engine/read/inspect.js")).list),
  stats: operation(async () => (await import("../engine/read/inspect.js")).stats),
  diff: operation(async () => (await import("../engine/read/diff.js")).diff),
  status: operation(async () => (await import("../engine/sync/status.js")).status),
  searchPassages: operation(async () => (await import("./handlers/passages.js")).searchPassages),
  documents: operation(async () => (await import("./handlers/passages.js")).documents),
  passages: operation(async () => (await import("./handlers/passages.js")).passages),
  passageCounts: operation(async () => (await import("./handlers/passages.js")).passageCounts),
  entryFile: operation(async () => (await import("./handlers/entry.js")).entryFile),
  metrics: operation(async () => (await import("../engine/workspace/metrics.js")).metricsSnapshot),
  metricSeries: operation(async () => (await import("./handlers/metrics.js")).metricSeries),

  // Showing code
  code: operation(async () => (await import("../engine/code/code.js")).code),
  codeLessons: operation(async () => (await import("../engine/code/code.js")).codeLessons),
  evidence: operation(async () => (await import("../engine/code/evidence.js")).groundsOf),

  // Guarding
  guard: operation(async () => (await import("../engine/guard/guard.js")).guard),
  warmGuard: operation(async () => (await import("../engine/guard/guard.js")).warmGuard),
  summarize: operation(async () => (await import("../engine/guard/summary.js")).summarize),
  commentSummary: operation(async () => (await import("../engine/guard/summary.js")).commentSummary),
  dismissWarning: operation(async () => (await import("../engine/guard/answers/dismiss.js")).dismiss),

  // Exploring
  entities: operation(async () => (await import("../engine/explore/entities.js")).entities),
  traverse: operation(async () => (await import("../engine/explore/traverse.js")).traverse),
  path: operation(async () => (await import("../engine/explore/traverse.js")).path),
  precedents: operation(async () => (await import("../engine/explore/precedents.js")).precedents),
  timeline: operation(async () => (await import("../engine/explore/timeline.js")).timeline),
  analyze: operation(async () => (await import("../engine/explore/analyze.js")).analyze),
  node: operation(async () => (await import("../engine/explore/network.js")).nodeDetail),
  nodes: operation(async () => (await import("./handlers/nodes.js")).nodes),
  edges: operation(async () => (await import("./handlers/nodes.js")).edges),
  graphPage: operation(async () => (await import("./handlers/nodes.js")).graphPage),
  searchNodes: operation(async () => (await import("./handlers/nodes.js")).searchNodes),
  reachedFrom: operation(async () => (await import("./handlers/reach.js")).reachedFrom),
  pageGraph: operation(async () => (await import("../engine/explore/page-graph.js")).pageGraph),
  project: operation(async () => (await import("../engine/explore/page-graph.js")).projectOf),
  exportGraph: operation(async () => (await import("../engine/explore/export.js")).exportGraph),
  exportText: operation(async () => (await import("../engine/explore/export.js")).exportText),
  exportFile: operation(async () => (await import("../engine/explore/export.js")).exportFile),
  exportPage: operation(async () => (await import("./handlers/export.js")).exportPage),

  // Curating
  contribute: operation(async () => (await import("./handlers/contribute.js")).contribute),
  edit: operation(async () => (await import("../engine/curate/curate.js")).edit),
  forget: operation(async () => (await import("../engine/curate/curate.js")).forget),
  restore: operation(async () => (await import("../engine/curate/curate.js")).restore),
  confirm: operation(async () => (await import("../engine/curate/confirm.js")).confirm),
  purge: operation(async () => (await import("../engine/curate/purge.js")).purge),
  merge: operation(async () => (await import("../engine/curate/merge.js")).merge),
  unmerge: operation(async () => (await import("../engine/curate/merge.js")).unmerge),
  conflicts: operation(async () => (await import("../engine/curate/conflicts.js")).conflicts),
  dismissConflict: operation(async () => (await import("../engine/curate/conflicts.js")).dismissConflict),
  reviewQueue: operation(async () => (await import("../engine/curate/review.js")).reviewQueue),
  accept: operation(async () => (await import("../engine/curate/review.js")).accept),
  answerReview: operation(async () => (await import("../engine/curate/review-answers.js")).answerReview),
  undoReview: operation(async () => (await import("../engine/curate/review-answers.js")).undoReview),
  reviewPage: operation(async () => (await import("./handlers/review.js")).reviewPage),
  hiddenItems: operation(async () => (await import("./handlers/review.js")).hiddenItems),
  itemsToReview: operation(async () => (await import("./handlers/review.js")).itemsToReview),
  rebalance: operation(async () => (await import("./handlers/rebalance.js")).rebalance),
  validate: operation(async () => (await import("./handlers/validate.js")).validate),

  // Mining
  ingest: operation(async () => (await import("../engine/ingest/ingest.js")).ingest),
  ingestText: operation(async () => (await import("../engine/ingest/ingest-documents.js")).ingestText),
  ingestFiles: operation(async () => (await import("../engine/ingest/ingest-documents.js")).ingestFiles),
  ingestDir: operation(async () => (await import("../engine/ingest/ingest-documents.js")).ingestDir),
  ingestUploads: operation(async () => (await import("../engine/ingest/ingest-documents.js")).ingestUploads),
  storedDocuments: operation(
    async () => (await import("../engine/ingest/stored-documents.js")).storedDocuments,
  ),
  removeDocument: operation(
    async () => (await import("../engine/ingest/stored-documents.js")).removeDocument,
  ),
  restoreDocument: operation(
    async () => (await import("../engine/ingest/stored-documents.js")).restoreDocument,
  ),
  distillNext: operation(async () => (await import("../engine/ingest/distill.js")).distillNext),
  distillSubmit: operation(async () => (await import("../engine/ingest/distill.js")).distillSubmit),
  index: operation(async () => (await import("../engine/read/embedding.js")).index),

  // Syncing
  init: operation(async () => (await import("../engine/setup/first-run.js")).firstRun),
  sync: operation(async () => (await import("./handlers/sync.js")).sync),
  planSync: operation(async () => (await import("./handlers/sync.js")).planSync),
  check: operation(async () => (await import("../engine/sync/check.js")).check),
  pull: operation(async () => (await import("../engine/sync/pull.js")).pull),
  push: operation(async () => (await import("../engine/sync/pull.js")).push),
  refreshReplica: operation(async () => (await import("../engine/sync/pull.js")).refreshReplica),
  catchUp: operation(async () => (await import("../engine/explore/network.js")).readNetwork),
  pushToNeo4j: operation(async () => (await import("../engine/neo4j/push.js")).pushToNeo4j),
  pullFromNeo4j: operation(async () => (await import("../engine/neo4j/pull.js")).pullFromNeo4j),

  // Setting up
  setup: operation(async () => (await import("../engine/setup/model-setup.js")).setup),
  connect: operation(async () => (await import("../engine/setup/connect.js")).connect),
  disconnect: operation(async () => (await import("../engine/setup/connect.js")).disconnect),
  installGitHooks: operation(async () => (await import("../engine/setup/git-hooks.js")).installGitHooks),
  uninstallGitHooks: operation(async () => (await import("../engine/setup/git-hooks.js")).uninstallGitHooks),
  uninstall: operation(async () => (await import("../engine/setup/uninstall.js")).uninstall),
  doctor: operation(async () => (await import("../engine/doctor/doctor.js")).doctor),
};
