import { baseline } from './baseline.js';
import { brief } from './brief.js';
import { check } from './check/command.js';
import type { CommandDefinition } from './define.js';
import { doctor } from './doctor.js';
import { evaluate } from './eval/command.js';
import { explain } from './explain/command.js';
import { init } from './init/command.js';
import { install } from './install/command.js';
import { mutateCommand } from './mutate/command.js';
import { schema } from './schema.js';
import { stats } from './stats/command.js';
import { test } from './test.js';

/** In the order of the help. The launcher runs `hook` without loading these. */
export const COMMANDS: readonly CommandDefinition[] = [
  init,
  check,
  baseline,
  test,
  mutateCommand,
  explain,
  stats,
  evaluate,
  schema,
  brief,
  install,
  doctor,
];
