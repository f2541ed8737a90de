// The one way in to the hub's back end. It loads the database's driver, so import it only when a hub is asked for.
export { openHub } from "./postgres/hub.js";
