import { dirname, resolve } from 'node:path';
import { Contracts } from '../contract/discover.js';
import type { LocatingFlags } from '../contract/resolve.js';
import { requireContract } from '../contract/resolve.js';
import { governedFile, jsonSchemaOf } from '../describe/json-schema/index.js';
import { disk } from '../files/disk.js';
import { pathWithin } from '../files/paths.js';
import { toJson } from '../model/json.js';
import { HOLDS } from './exit.js';
import { STDOUT, write } from './terminal.js';

export function runSchema(file: string, flags: LocatingFlags): number {
  const cwd = process.cwd();
  const path = resolve(cwd, file);
  const { contract, root } = requireContract(new Contracts(disk, cwd), dirname(path), flags);
  write(STDOUT, `${toJson(jsonSchemaOf(contract, governedFile(contract, pathWithin(root, path), file)), '')}\n`);
  return HOLDS;
}
