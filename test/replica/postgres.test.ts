import { expect, test } from "vitest";
import { POSTGRES, scratchDatabase, sql } from "../support/postgres.js";

test.skipIf(!POSTGRES)("the scratch server has pgvector", async () => {
  expect(await sql(await scratchDatabase(), "CREATE EXTENSION vector")).toEqual([]);
});
