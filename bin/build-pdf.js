// Lets pdf-parse be bundled. Its pdf.js loads a native canvas, which only drawing needs.
import { cpSync, readFileSync } from "node:fs";

/** pdf.js would look for its worker's file at run time, unless that has been loaded already. */
export const PDF_PRELUDE = 'import "pdfjs-dist/legacy/build/pdf.worker.mjs";';

/** Reading text needs a matrix for one thing: to scale the glyphs of a bitmap font. */
const STAND_INS = `export const standIns = {
  DOMMatrix: class {
    a = 1; b = 0; c = 0; d = 1; e = 0; f = 0;
    scaleSelf(x, y) { this.a *= x; this.d *= y; return this; }
    translateSelf(x, y) { this.e += this.a * x; this.f += this.d * y; return this; }
  },
  ImageData: class {},
  Path2D: class {},
};`;

/** The stand-ins are not global, so a program that uses our library may have a pdf.js of its own. */
export const pdfWithoutCanvas = {
  name: "pdf without canvas",
  setup(bundler) {
    bundler.onResolve({ filter: /^stand-ins$/ }, ({ path }) => ({ path, namespace: "pdf" }));
    bundler.onLoad({ filter: /./, namespace: "pdf" }, () => ({ contents: STAND_INS }));
    bundler.onLoad({ filter: /pdfjs-dist.*\.mjs$/ }, ({ path }) => ({
      contents: `import { standIns } from "stand-ins";${readFileSync(path, "utf8")
        .replaceAll('require("@napi-rs/canvas")', "standIns")
        .replaceAll("new DOMMatrix(", "new standIns.DOMMatrix(")
        .replace(/globalThis\.(?=(DOMMatrix|ImageData|Path2D|pdfjsWorker|pdfjsLib)\b)/g, "standIns.")}`,
    }));
  },
};

export function copyCharacterMaps() {
  cpSync("node_modules/pdfjs-dist/cmaps", "dist/cmaps", { recursive: true });
}
