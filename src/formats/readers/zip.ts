import { unzipSync } from 'fflate';
import { type ExtractRequest, Refusal } from '../extract/extracted.js';

/** The start of the container in which Office keeps its old formats, and any file with a password. */
const COMPOUND_FILE = 'd0cf11e0';

/** Refuses an Office file from its first bytes and its list of parts, before anything is unpacked. */
export function checkOfficeFile({ bytes, maxBytes }: ExtractRequest): void {
  if (Buffer.from(bytes.subarray(0, 4)).toString('hex') === COMPOUND_FILE)
    throw new Refusal(
      "the file has a password, or is in Office's old format; save it again in the new one, with no password",
    );
  let size = 0;
  unzipSync(bytes, {
    filter({ name, originalSize }) {
      size += name.endsWith('.xml') ? originalSize : 0;
      return false;
    },
  });
  const [megabytes, limit] = [size, maxBytes].map((each) => Number((each / 2 ** 20).toFixed(3)));
  if (size > maxBytes)
    throw new Refusal(
      `the file unpacks to ${megabytes} MB, over the limit of ${limit}; split it, or raise limits.data_mb`,
      true,
    );
}

/** The parts whose names match. */
export function partsOf(bytes: Uint8Array, names: RegExp): Record<string, Uint8Array> {
  return unzipSync(bytes, { filter: ({ name }) => names.test(name) });
}
