import { describe } from "vitest";
import { POSTGRES } from "../support/postgres.js";
import { replicaContract } from "./contract/suite.js";
import { hubBackEnd, scratchHub } from "./hub-store.js";

describe.skipIf(!POSTGRES)("PostgreSQL", () =>
  replicaContract(hubBackEnd(async () => (await scratchHub()).hub)),
);
