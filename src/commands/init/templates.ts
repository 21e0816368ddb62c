import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { show } from '../../model/wording.js';
import { orUndefined, SetupError } from '../../util/errors.js';
import { suggestName } from '../../util/nearest.js';

const FOLDER = join(__dirname, '..', 'templates');

interface ContractTemplate {
  readonly contract: string;
  /** By path, from the folder of fixtures. */
  readonly fixtures: ReadonlyMap<string, Buffer>;
}

export function readTemplate(name: string): ContractTemplate {
  const names = orUndefined(() => readdirSync(FOLDER));
  if (!names) throw new SetupError('this copy of the checker has no templates; run init from the installed package');
  if (!names.includes(name)) throw new SetupError(`there is no template ${show(name)}; ${suggestName(name, names)}`);
  const fixtures = join(FOLDER, name, 'fixtures');
  const files = readdirSync(fixtures, { recursive: true, encoding: 'utf8' })
    .map((path) => join(fixtures, path))
    .filter((file) => statSync(file).isFile());
  return {
    contract: readFileSync(join(FOLDER, name, 'contract.yaml'), 'utf8'),
    fixtures: new Map(files.map((file) => [relative(fixtures, file).replaceAll(sep, '/'), readFileSync(file)])),
  };
}
