#!/usr/bin/env node
import type * as Hook from './commands/hook/command.js';
import type * as Cli from './commands/main.js';
import { Chunks } from './launch/chunks.js';
import { HELPER_ARGUMENT } from './launch/helper-argument.js';

// The launcher stays tiny: it only picks the chunk to load.
const chunks = new Chunks(__dirname, process.argv[2] === 'hook' ? 'hook' : 'command');

/** Exits once all output is written. That skips freeing the heap, which is a tenth of a hook's time. */
async function launch(args: readonly string[]): Promise<number> {
  if (args[0] === HELPER_ARGUMENT) {
    chunks.load<typeof Cli>('cli', './commands/main.js').runHelperThread();
    return 0;
  }
  if (args[0] !== 'hook') {
    const exitCode = await chunks.load<typeof Cli>('cli', './commands/main.js').main(args);
    chunks.saveCode(`${args[0]} ${exitCode}`);
    return process.exit(exitCode);
  }
  try {
    const { exitCode, kindOfRun } = await chunks
      .load<typeof Hook>('hook', './commands/hook/command.js')
      .answerStdin(args.slice(1));
    chunks.saveCode(kindOfRun);
    return process.exit(exitCode);
  } catch {
    // The hook handles its own failures, so this is a damaged copy. It fails open, but not unseen.
    const systemMessage = 'contract: the checker is damaged, so nothing is checked. Run contract doctor.';
    if (args.length > 1) process.stdout.on('error', () => {}).write(`${JSON.stringify({ systemMessage })}\n`);
    return 0;
  }
}

launch(process.argv.slice(2)).then((exitCode) => {
  process.exitCode = exitCode;
});
