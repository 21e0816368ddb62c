import { dirname, resolve } from 'node:path';
import { Argument } from 'commander';
import { governedFile, jsonSchemaOf } from '../describe/json-schema/index.js';
import { pathWithin } from '../files/paths.js';
import { toJson } from '../model/json.js';
import { CONTRACT_OPTIONS, type CommandDefinition, type Invocation } from './define.js';
import { EXIT_OK } from './exit.js';

export const schemaCommand: CommandDefinition = {
  name: 'schema',
  description: 'print the rules of a file as a JSON Schema, for structured output',
  argument: new Argument('<file>', 'a path that an entry matches; it need not exist'),
  options: CONTRACT_OPTIONS,
  run: runSchema,
};

function runSchema({ args: [file = ''], project, host }: Invocation<object>): number {
  const { cwd } = host;
  const path = resolve(cwd, file);
  const { contract, root } = project.contractFor(dirname(path));
  host.stdout.write(`${toJson(jsonSchemaOf(contract, governedFile(contract, pathWithin(root, path), file)), '')}\n`);
  return EXIT_OK;
}
