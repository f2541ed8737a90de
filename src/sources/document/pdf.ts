import { createRequire } from "node:module";
import { dirname } from "node:path";
import type { PDFParse, TextResult } from "pdf-parse";
import { errorMessage, UserError } from "../../errors.js";
import type { Section } from "../../extract/document/outline.js";
import { type Drawing, mendLigatures } from "./pdf-ligatures.js";

const MAX_PAGES = 5000;

/** Without pdf.js's character maps, text in fonts with a predefined encoding (Japanese, Chinese, Korean) is lost. */
function characterMaps(): string {
  return `${dirname(createRequire(import.meta.url).resolve("#pdf-maps/LICENSE"))}/`;
}

/** Undoes typesetting: ligatures and Arabic presentation forms, and words hyphenated at a line's end. */
function untypeset(text: string): string {
  return text
    .replace(/[\u2e80-\u2fdf\ufb00-\ufdff\ufe70-\ufefc]+/g, (forms) => forms.normalize("NFKC"))
    .replace(/[^\P{Cc}\n\t]|\p{Co}/gu, "")
    .replace(/(?<=\p{Ll})[-\u00ad]\n(?=\p{Ll})/gu, "");
}

/** A PDF has lines and no paragraphs. A line well short of the page's usual width ends one. */
function withParagraphs(text: string): string {
  const lines = text.split("\n");
  const widths = lines.map((line) => line.length).sort((a, b) => a - b);
  const usual = widths[Math.floor(widths.length * 0.8)] ?? 0;
  const ends = (line: string, next = ""): boolean => line.length < usual * 0.7 && !/^\p{Ll}/u.test(next);
  return lines.map((line, index) => (ends(line, lines[index + 1]) ? `${line}\n` : line)).join("\n");
}

async function pagesOf(parser: PDFParse): Promise<TextResult> {
  const result = await parser.getText({ first: MAX_PAGES, cellSeparator: "" });
  const drawing: Drawing = Reflect.get(parser, "doc");
  for (const page of result.pages) page.text = await mendLigatures(page.text, drawing, page.num);
  return result;
}

/** pdf.js reaches Node.js's own modules through a function that came with 20.16 and 22.3. */
export function readsPdfs(): boolean {
  return Boolean(process.getBuiltinModule);
}

/** The text of each page that has any. */
export async function readPdf(name: string, bytes: Uint8Array): Promise<Section[]> {
  if (!readsPdfs()) {
    throw new UserError(
      `${name} cannot be read on Node.js ${process.version}`,
      "PDFs need Node.js 20.16, 22.3 or later.",
    );
  }
  const { PDFParse, PasswordException } = await import("pdf-parse");
  const parser = new PDFParse({
    data: new Uint8Array(bytes),
    cMapUrl: characterMaps(),
    cMapPacked: true,
    isEvalSupported: false,
  });
  const { pages, total } = await pagesOf(parser)
    .catch((error: unknown) => {
      if (error instanceof PasswordException) {
        throw new UserError(
          `${name} is locked with a password`,
          "Save a copy without the password and ingest that.",
        );
      }
      throw new UserError(
        `${name} is not a readable PDF: ${errorMessage(error)}`,
        "Export or download it again.",
      );
    })
    .finally(() => parser.destroy());
  if (total > MAX_PAGES) {
    throw new UserError(
      `${name} has ${total} pages, and the limit is ${MAX_PAGES}`,
      "Split it into smaller files.",
    );
  }
  const sections = pages
    .map((page) => ({ text: untypeset(withParagraphs(page.text)), where: `p${page.num}` }))
    .filter((page) => /\p{L}/u.test(page.text));
  if (sections.length === 0) {
    throw new UserError(
      `${name} is a scan: its pages hold no text`,
      "Add a text layer with an OCR tool such as ocrmypdf.",
    );
  }
  return sections;
}
