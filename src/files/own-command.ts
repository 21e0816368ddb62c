import { shellWord } from '../model/wording.js';
import { pathFrom } from './paths.js';

/**
 * One of our commands, as it must be typed in a folder. A checker that lives in the project is not on the path,
 * so it is named by its file.
 */
export function ownCommand(args: string, folder?: string): string {
  const script = process.argv[1] ?? '';
  const isInProject = /[\\/](?:\.contract|node_modules[\\/].*)[\\/]contract(?:\.cjs)?$/.test(script);
  return `${isInProject ? `node ${shellWord(pathFrom(folder ?? '.', script))}` : 'contract'} ${args}`;
}
