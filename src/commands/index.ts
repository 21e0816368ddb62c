import { baselineCommand } from './baseline.js';
import { beforeCommand } from './before.js';
import { briefCommand } from './brief.js';
import { checkCommand } from './check/command.js';
import type { CommandDefinition } from './define.js';
import { doctorCommand } from './doctor.js';
import { evalCommand } from './eval/command.js';
import { explainCommand } from './explain/command.js';
import { initCommand } from './init/command.js';
import { installCommand } from './install/command.js';
import { logCommand } from './log/command.js';
import { mutateCommand } from './mutate/command.js';
import { schemaCommand } from './schema.js';
import { statsCommand } from './stats/command.js';
import { testCommand } from './test.js';

/** In the order that the help lists them. The launcher runs `hook` without loading this list. */
export const COMMANDS: readonly CommandDefinition[] = [
  initCommand,
  checkCommand,
  baselineCommand,
  testCommand,
  mutateCommand,
  explainCommand,
  beforeCommand,
  statsCommand,
  evalCommand,
  schemaCommand,
  briefCommand,
  installCommand,
  doctorCommand,
  logCommand,
];
