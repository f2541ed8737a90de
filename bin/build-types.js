// Writes the library's declarations as one file. It takes longer than the rest of the build, so only `prepare` runs it.
// Given the source, the bundler would check all of it first. So it gets declarations, and only those that it needs.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { generateDtsBundle } from "dts-bundle-generator";
import ts from "typescript";

const { config } = ts.readConfigFile("tsconfig.json", ts.sys.readFile);
const { options } = ts.convertCompilerOptionsFromJson(config.compilerOptions, ".");
const program = ts.createProgram([resolve("src/index.ts")], {
  ...options,
  noCheck: true,
  declaration: true,
  emitDeclarationOnly: true,
});
// Inside the checkout, so that imports of packages resolve.
const folder = mkdtempSync(".types-");
try {
  const needed = new Set([resolve("src/index.ts")]);
  for (const file of needed) {
    program.emit(program.getSourceFile(file), (name, text) => {
      const copy = join(folder, relative("src", name));
      mkdirSync(dirname(copy), { recursive: true });
      writeFileSync(copy, text);
      for (const { fileName } of ts.preProcessFile(text).importedFiles)
        if (fileName.startsWith(".")) needed.add(resolve(dirname(file), fileName.replace(/\.js$/, ".ts")));
    });
  }
  const [declarations] = generateDtsBundle(
    [{ filePath: join(folder, "index.d.ts"), output: { noBanner: true, exportReferencedTypes: false } }],
    { preferredConfigPath: "tsconfig.json" },
  );
  mkdirSync("dist", { recursive: true });
  writeFileSync("dist/index.d.ts", declarations);
} finally {
  rmSync(folder, { recursive: true });
}
