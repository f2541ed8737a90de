// Writes the library's declarations as one file. It takes several times as long as the rest of the build, so only
// `prepare` runs it.
import { mkdirSync, writeFileSync } from "node:fs";
import { generateDtsBundle } from "dts-bundle-generator";

const [declarations] = generateDtsBundle(
  [{ filePath: "src/index.ts", output: { noBanner: true, exportReferencedTypes: false } }],
  { preferredConfigPath: "tsconfig.json" },
);
mkdirSync("dist", { recursive: true });
writeFileSync("dist/index.d.ts", declarations);
