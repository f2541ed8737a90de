/** A constant, option or dependency, and what one line sets it to. */
export interface Assignment {
  name: string;
  /** The literals alone, so that `Duration::from_secs(5)` is `5`. Empty if there are none. */
  value: string;
  /** Whether it is a number, a version or a switch. Any other text could be a secret. */
  plain: boolean;
  /** The constant that it is set to, in place of a literal. */
  alias?: string;
  /** What stands before the name of a package such as `@types/node`. */
  scope?: string;
  line: number;
}

const LONGEST_LINE = 400;
const COMMENT = /(?:^\s*(?:\* |#(?![a-z])|-- )|(?:^|\s)(?:\/[/*]|# )).*/;
const VERSION_AHEAD = String.raw`(?=[\s"'~^<>=v]{0,6}\d+\.[\dx*])`;
const SIGNS = [
  String.raw`(?:\??:\s*[\w&'.<>[\]| ]{1,40}?|\s+(?:u?int\d*|float\d+|bool|string|time\.Duration))?\s*(?::=|\?=|=>|=(?![=~]))`,
  String.raw`\s*:(?!:)`,
  String.raw`(?:\[[\w,]*\])?(?:[,@]|\s*(?=[<>=~!]|v\d))${VERSION_AHEAD}`,
  String.raw`(?<=#\s?define\s{1,9}\w{1,80})\s`,
];
const ASSIGNED = new RegExp(
  String.raw`(?<![\w-])-{0,2}([A-Za-z_][\w-]*)["']?\]?(?:${SIGNS.join("|")})\s*`,
  "g",
);
const TABLE_VERSION = /^\{.*?\bversion\s*=\s*("[^"]*")/;
const QUOTED = /^(["'`])(.*?)\1/;
const VERSION = /^[\s~^<>=!v]*(\d{1,9}(?:\.\d{1,9}){0,2})(?:\.[x*]|-[a-z]+[.\d]*|\s*,.*)?$/;
const QUANTITY = /^-?\d{1,12}(?:\.\d+)? ?(?:[a-zA-Z]{1,3}|%)$/;
const SWITCH = /^(?:true|false|on|off|yes|no)$/i;
const LITERAL =
  /(?<![\w.])-?(?:0x[\da-f]{1,8}|\d{1,12}(?:\.\d{1,9})?)(?=(?:[ulf]{1,3}|[iuf]\d\d|\.[a-z_]+)?(?![\w.]))|(?<=\d ?)(?:\*|<<)|(?<=[._(])(?:milli|micro|nano)?(?:second|minute|hour|day)/gi;
const SECRET_NAME =
  /pass(?:word|wd|phrase|code)|secret|(?:^|_)(?:pin|pwd|token|key|salt)$|[a-z](?:Pin|Token|Key)$/i;

/** The text up to the comma, semicolon or bracket that ends an expression. */
function expressionAt(rest: string): string {
  let depth = 0;
  for (const { 0: mark, index } of rest.matchAll(/[([{]|[)\]}]|[,;]/g)) {
    if ("([{".includes(mark)) depth++;
    else if (depth === 0) return rest.slice(0, index).trim();
    else if (")]}".includes(mark)) depth--;
  }
  return rest.trim();
}

function readValue(rest: string): Pick<Assignment, "value" | "plain" | "alias"> {
  const quoted = QUOTED.exec(TABLE_VERSION.exec(rest)?.[1] ?? rest)?.[2];
  const text =
    quoted ??
    expressionAt(rest)
      .replace(/["']$/, "")
      .replace(/(?<=\d)_(?=\d)/g, "");
  const simple = VERSION.exec(text)?.[1] ?? (QUANTITY.test(text) && text);
  if (simple) return { value: simple, plain: true };
  if (SWITCH.test(text)) return { value: text.toLowerCase(), plain: true };
  if (quoted !== undefined) return { value: quoted, plain: false };
  if (/^[A-Za-z_][\w.-]*$/.test(text)) return { value: text, plain: false, alias: text.split(".").at(-1) };
  const literals = /[{"'`]|=>/.test(text) ? "" : (text.match(LITERAL) ?? []).join(" ").toLowerCase();
  return /\d/.test(literals) && literals.length <= 40
    ? { value: literals, plain: true }
    : { value: "", plain: false };
}

/** What one line sets, in the syntax of most languages, config files and manifests. */
export function assignmentsIn(text: string, line: number): Assignment[] {
  if (text.length > LONGEST_LINE) return [];
  const code = text.replace(COMMENT, "");
  return [...code.matchAll(ASSIGNED)].map(({ 0: head, 1: name = "", index }) => {
    const read = readValue(code.slice(index + head.length));
    const scope = code[index - 1] === "/" ? /@[\w.-]+(?=\/$)/.exec(code.slice(0, index))?.[0] : undefined;
    return { name, line, scope, ...read, plain: read.plain && !SECRET_NAME.test(name) };
  });
}

/** Whether a line sets something named like a secret to a literal, however short. */
export function setsSecret(line: string): boolean {
  return assignmentsIn(line, 0).some(
    ({ name, value, alias }) => SECRET_NAME.test(name) && value && !alias && !SWITCH.test(value),
  );
}

/** A version is kept as far as its item states it, so `4` stands for `4.0.1`. */
export function isSameValue(kept: string, found: string): boolean {
  return found === kept || (found.startsWith(`${kept}.`) && /^\d+\.\d+\.\d+$|\.0+$/.test(found));
}
