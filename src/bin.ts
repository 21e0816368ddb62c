#!/usr/bin/env node
// The launcher stays tiny: it only picks the chunk to load.
import type * as Cli from './cli/main.js';

(require('./cli/main.js') as typeof Cli).main(process.argv.slice(2)).then((exitCode) => {
  process.exitCode = exitCode;
});
