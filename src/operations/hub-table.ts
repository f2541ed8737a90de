import { operation } from "./operation.js";

/** Everything that a door can ask of the hub. Each takes a `HubSession` where the others take a workspace. */
export const hubOperations = {
  query: operation(async () => (await import("../engine/hub/query.js")).query),
  precedents: operation(async () => (await import("../engine/hub/query.js")).precedents),
  entities: operation(async () => (await import("../engine/hub/inspect.js")).entities),
  show: operation(async () => (await import("../engine/hub/inspect.js")).show),
  list: operation(async () => (await import("../engine/hub/inspect.js")).list),

  start: operation(async () => (await import("../engine/hub/start.js")).start),
  add: operation(async () => (await import("../engine/hub/manage.js")).add),
  sync: operation(async () => (await import("../engine/hub/manage.js")).sync),
  remove: operation(async () => (await import("../engine/hub/manage.js")).remove),
};
