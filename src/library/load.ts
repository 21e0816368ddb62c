import { dirname, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import type * as Api from '../api.js';
import type { Contract } from '../contract/contract.js';
import { Contracts } from '../contract/discover.js';
import { contractFromJson } from '../contract/from-json.js';
import { disk } from '../files/disk.js';
import { toPublicReport } from '../model/finding.js';
import { Checker } from './checker.js';
import { createGuard } from './guard.js';
import { repair } from './repair.js';
import { standardSchemaFor } from './standard-schema.js';

export async function load(source: string | object, options: Api.LoadOptions = {}): Promise<Api.Contract> {
  if (typeof source !== 'string' && (typeof source !== 'object' || source === null))
    throw new TypeError('loadContract takes the path of a contract, or an object');
  const cwd = process.cwd();
  const path = source instanceof URL ? fileURLToPath(source) : source;
  const root = resolve(cwd, options.root ?? (typeof path === 'string' ? dirname(path) : '.'));
  const contract =
    typeof path === 'string' ? new Contracts(disk, cwd).named(resolve(cwd, path)) : fromObject(path, root);
  const checker = new Checker({ contract, root });
  return {
    check: async (paths = [], checkOptions = {}) => toPublicReport(checker.check(paths, checkOptions)),
    checkText: (file, text, checkOptions = {}) => toPublicReport(checker.checkText(file, text, checkOptions)),
    fixText(file, text, checkOptions = {}) {
      const fixed = checker.fixText(file, text, checkOptions);
      return { text: fixed.text, report: toPublicReport(fixed.report) };
    },
    brief: (paths = []) => checker.brief(paths),
    schemaFor: (file, checkOptions = {}) => standardSchemaFor(checker, file, checkOptions),
    guard: (guardOptions = {}) => createGuard(checker, guardOptions),
    repair: (file, produce, repairOptions = {}) => repair(checker, file, produce, repairOptions),
  };
}

function fromObject(source: object, root: string): Contract {
  const text = JSON.stringify(
    source,
    (_, value: unknown) => (value instanceof RegExp ? `/${value.source}/${value.flags || 'u'}` : value),
    2,
  );
  return contractFromJson(text ?? '', root, disk);
}
