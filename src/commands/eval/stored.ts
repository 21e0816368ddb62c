import { readFileSync } from 'node:fs';
import { disk } from '../../files/disk.js';
import { decode } from '../../formats/decode.js';
import { type Data, memberAt } from '../../model/data.js';
import { orUndefined } from '../../util/errors.js';
import { InfraError } from './finding.js';

/** Reads a tape or a baseline. Undefined if the file is missing. Throws an InfraError if its format is too new. */
export function readStored(file: string, what: string, version: number, damaged: () => never): Data | undefined {
  if (!disk.kindOf(file)) return undefined;
  const bytes = readFileSync(file);
  const stored = orUndefined(() => JSON.parse(decode(bytes)) as Data);
  const found = memberAt(stored, 'version');
  if (typeof found === 'number' && found > version)
    throw new InfraError(
      `${what} is in format ${found}, and this checker reads format ${version}; upgrade contract-check`,
    );
  return found === version ? stored : damaged();
}
