import { join } from 'node:path';
import { shellWord } from '../model/wording.js';
import { pathFrom } from './paths.js';

/** A `contract` command as it must be typed in `folder`. A copy in the project is not on the PATH, so Node runs it. */
export function ownCommand(args: string, folder?: string): string {
  // An installed hook runs under `node -e`, and names the checker by a path from the project's root.
  const script = process.execArgv.includes('-e') ? join(__dirname, 'contract.cjs') : (process.argv[1] ?? '');
  const isInProject = /[\\/](?:\.contract|node_modules[\\/].*)[\\/]contract(?:\.cjs)?$/.test(script);
  return `${isInProject ? `node ${shellWord(pathFrom(folder ?? '.', script))}` : 'contract'} ${args}`;
}
