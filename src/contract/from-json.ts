import { join } from 'node:path';
import { overlay } from '../files/overlay.js';
import type { FileSource } from '../files/source.js';
import { SettingsFile } from '../settings/file.js';
import { compileContract } from './compile.js';
import type { Contract } from './contract.js';

/** Compiles the text as the root's contract.json, so that schema paths start at the root and mistakes have lines. */
export function contractFromJson(text: string, root: string, source: FileSource): Contract {
  const file = join(root, 'contract.json');
  const files = overlay(source, new Map([[file, Buffer.from(text)]]));
  return compileContract(new SettingsFile(files, file, '(contract)'), files, process.cwd());
}
