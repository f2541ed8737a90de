import { createReadStream } from "node:fs";
import { resolve } from "node:path";
import { errorMessage, UserError } from "../../errors.js";

const MAX_INPUT_BYTES = 256 * 1024 * 1024;

/**
 * The UTF-8 text of a file or, for `-`, of standard input.
 *
 * @param fatal Whether to refuse other bytes. A patch has those of every file in it.
 */
export async function readInput(name: string, cwd = ".", fatal = true): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of name === "-" ? process.stdin : createReadStream(resolve(cwd, name))) {
      size += chunk.length;
      if (size > MAX_INPUT_BYTES) throw new Error("it is larger than the limit of 256 MB");
      chunks.push(chunk);
    }
    const bytes = Buffer.concat(chunks);
    // Windows PowerShell's `>` writes UTF-16.
    const encoding = bytes[0] === 0xff && bytes[1] === 0xfe ? "utf-16le" : "utf-8";
    return new TextDecoder(encoding, { fatal }).decode(bytes);
  } catch (error) {
    throw new UserError(
      `${name === "-" ? "Standard input" : name} cannot be read: ${errorMessage(error)}.`,
      "Give a UTF-8 text file.",
    );
  }
}
