#!/usr/bin/env node
// The launcher stays tiny: it only picks the chunk to load.
import type * as Hook from './cli/hook.js';
import type * as Cli from './cli/main.js';

async function launch(args: readonly string[]): Promise<number> {
  if (args[0] !== 'hook') return (require('./cli/main.js') as typeof Cli).main(args);
  try {
    return await (require('./cli/hook.js') as typeof Hook).main(args.slice(1));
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
