import { cannotWrite } from '../files/save.js';
import { escapeControls, plural } from '../model/wording.js';
import { ContractError } from '../settings/error.js';
import { errorCode, messageOf, orUndefined, SetupError } from '../util/errors.js';
import type { Host } from './terminal.js';

export const EXIT_OK = 0;
export const EXIT_FAILED = 1;
export const EXIT_ERROR = 2;

function describeFailure(error: unknown): string {
  if (error instanceof ContractError)
    return `${error.message}\n${escapeControls(error.fileLabel)} has ${plural(error.mistakes.length, 'mistake')}, so nothing was checked.`;
  if (error instanceof SetupError) return `error: ${error.message}`;
  if (errorCode(error) === 'ENOSPC' || errorCode(error) === 'EDQUOT')
    return `error: ${cannotWrite((error as NodeJS.ErrnoException).path ?? 'a file', error).message}`;
  if (errorCode(error) === 'ENOENT' && /\.cjs'$/.test(messageOf(error)))
    return 'error: this copy of the checker lacks a part that the command needs; run it from the contract-check package';
  return `internal error: ${escapeControls(messageOf(error))}\nPlease report it, with the output of a run under CONTRACT_DEBUG=1.`;
}

/** Prints why the command could not run, and returns the exit code. */
export function reportFailure(error: unknown, host: Host): number {
  const stack = process.env.CONTRACT_DEBUG === '1' && error instanceof Error ? `${error.stack}\n` : '';
  // On a full disk this write may fail too, which leaves only the exit code.
  orUndefined(() => host.stderr.write(`${describeFailure(error)}\n${stack}`));
  return EXIT_ERROR;
}
