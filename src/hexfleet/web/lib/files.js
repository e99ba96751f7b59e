// Reading files that users choose.

import { ApiError } from "./api.js";

const MAX_BYTES = 2_000_000;

/**
 * A file's text, whether it was saved as UTF-8, UTF-16 or Windows-1252.
 * @param {File} file
 */
export async function readText(file) {
  if (file.size > MAX_BYTES) throw new ApiError(`${file.name} is over the limit of 2 MB.`, 413);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const [first, second] = bytes;
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) return new TextDecoder("utf-16le").decode(bytes);
  if ((first === 0xfe && second === 0xff) || (first === 0 && second)) return new TextDecoder("utf-16be").decode(bytes);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}
