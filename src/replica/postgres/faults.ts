import pg from "pg";
import { errorCode, errorMessage, UserError } from "../../errors.js";
import { HubUnavailable } from "../hub.js";

/** The server and database of an address, as a message may name them. */
export function placeOf(address: string): string {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  // A password with a bare `/`, `?` or `#` in it would be read as part of the place.
  const cut =
    url &&
    (`${url.pathname}${url.hash}`.includes("@") || (!url.username && url.port && address.includes("@")));
  if (!url || cut || !/^postgres(ql)?:$/.test(url.protocol)) {
    throw new UserError(
      "The hub's address is not a PostgreSQL URL.",
      "Write it as postgres://USER:PASSWORD@HOST:5432/DATABASE, with any @, /, ? or # in the password percent-encoded.",
    );
  }
  return (url.host || (url.searchParams.get("host") ?? "localhost")) + url.pathname;
}

const DOWN = ["cannot be reached", "Check that PostgreSQL is running, and the hub's address."] as const;
const LOGIN = ["refused the user or the password", "Check both in the hub's address."] as const;

/** By the start of PostgreSQL's code for an error. */
const FAULTS: [code: RegExp, what: string, hint: string][] = [
  [/^28/, ...LOGIN],
  [/^(08|57P|25P03)/, ...DOWN],
  [/^3D/, "does not exist", "Create it with `createdb`, or correct the hub's address."],
  [
    /^(42501|25006)/,
    "does not allow this",
    "Reading needs SELECT on the schema context_graph, and updating needs its owner.",
  ],
  [/^(53|58)/, "is out of room or connections", "Nothing was changed. See its log, then run this again."],
  [
    /^(57014|55P03|40)/,
    "gave up on this request",
    "Nothing was changed. Run this again, or ask about fewer repositories.",
  ],
];

/** Says what an error of the driver means. One in a statement is a bug, and stays as it is. */
export function explained(error: unknown, place: string): unknown {
  const reason = errorMessage(error) || errorCode(error);
  const [what, hint] =
    error instanceof pg.DatabaseError
      ? ((FAULTS.find(([code]) => code.test(errorCode(error)))?.slice(1) as string[] | undefined) ?? [])
      : reason.startsWith("SASL")
        ? LOGIN
        : DOWN;
  return what ? new HubUnavailable(`The hub's database at ${place} ${what}: ${reason}`, hint) : error;
}
