// Packages the VS Code extension. A .vsix is a zip with two XML files beside the extension's folder; vsce would
// write the same, and add its publishing tools to every install from git.
import { readFileSync, writeFileSync } from "node:fs";
import { strToU8, zipSync } from "fflate";
import { build } from "./build-notices.js";

const SOURCE = "src/private/vscode";

export async function buildVsix(file, version) {
  const manifest = { ...JSON.parse(readFileSync(`${SOURCE}/manifest.json`, "utf8")), version };
  const { outputFiles } = await build({
    entryPoints: [`${SOURCE}/extension.ts`],
    bundle: true,
    write: false,
    format: "cjs",
    platform: "node",
    target: "node18",
    external: ["vscode"],
  });
  const types = { json: "application/json", js: "application/javascript", vsixmanifest: "text/xml" };
  const files = {
    "[Content_Types].xml": `<?xml version="1.0" encoding="utf-8"?>
<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">${Object.entries(types)
      .map(([extension, type]) => `<Default Extension=".${extension}" ContentType="${type}"/>`)
      .join("")}</Types>`,
    "extension.vsixmanifest": `<?xml version="1.0" encoding="utf-8"?>
<PackageManifest Version="2.0.0" xmlns="http://schemas.microsoft.com/developer/vsx-schema/2011">
  <Metadata>
    <Identity Language="en-US" Id="${manifest.name}" Version="${version}" Publisher="${manifest.publisher}"/>
    <DisplayName>${manifest.displayName}</DisplayName>
    <Description xml:space="preserve">${manifest.description}</Description>
  </Metadata>
  <Installation><InstallationTarget Id="Microsoft.VisualStudio.Code"/></Installation>
  <Dependencies/>
  <Assets>
    <Asset Type="Microsoft.VisualStudio.Code.Manifest" Path="extension/package.json" Addressable="true"/>
  </Assets>
</PackageManifest>`,
    "extension/package.json": JSON.stringify(manifest, null, 2),
    "extension/extension.js": outputFiles[0].text,
  };
  writeFileSync(
    file,
    zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, strToU8(text)]))),
  );
}
