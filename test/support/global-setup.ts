// What the source itself loads from dist, so that `test:only` needs no build.
import { copyCharacterMaps } from "../../bin/build-pdf.js";
import { buildSqlite } from "../../bin/build-sqlite.js";

export async function setup() {
  await buildSqlite();
  copyCharacterMaps();
}
