import { shellWord } from '../model/wording.js';
import { pathFrom } from './paths.js';

/** A `contract` command as it must be typed in `folder`. A copy in the project is not on the PATH, so Node runs it. */
export function ownCommand(args: string, folder?: string): string {
  const script = process.argv[1] ?? '';
  const isInProject = /[\\/](?:\.contract|node_modules[\\/].*)[\\/]contract(?:\.cjs)?$/.test(script);
  return `${isInProject ? `node ${shellWord(pathFrom(folder ?? '.', script))}` : 'contract'} ${args}`;
}
