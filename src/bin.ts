#!/usr/bin/env node
// The launcher stays tiny: it only picks the chunk to load.
import type * as Hook from './cli/hook.js';
import type * as Cli from './cli/main.js';

async function launch(args: readonly string[]): Promise<number> {
  if (args[0] !== 'hook') return (require('./cli/main.js') as typeof Cli).main(args);
  try {
    return await (require('./cli/hook.js') as typeof Hook).main(args.slice(1));
  } catch {
    // The hook handles its own failures, so this is a damaged copy. It fails open, and `doctor` finds it.
    return 0;
  }
}

launch(process.argv.slice(2)).then((exitCode) => {
  process.exitCode = exitCode;
});
