// The keys at the top of a contract.

import { posix } from 'node:path';
import { EXPRESSION, readGlob } from '../directives/forms.js';
import { SCHEMA_OPTIONS } from '../directives/shape/schema/options.js';
import { DEFAULT_LIMITS, type Limits } from '../model/limits.js';
import { Value } from '../model/value.js';
import { ANY, COUNT, FLAG, NOTES, object, POSITIVE, text, unread } from '../settings/declared.js';
import { BUDGET, HOOKS, TOOLS } from './agent-settings.js';
import { NESTED_BLOCK } from './block-keys.js';
import type { Measure } from './contract.js';
import { ENTRY_GLOB } from './entry-match.js';
import { globList } from './glob-list.js';
import { checkName } from './lets.js';
import { SEVERITIES } from './severities.js';

export const VERSION = 1;

const ENTRIES = unread({
  ...NESTED_BLOCK.entries('').schema,
  properties: Object.fromEntries(Object.keys(NOTES).map((key) => [key, { description: 'A note.' }])),
});

const FIXTURES = text('the path of a folder').map((path, setting) => {
  const folder = posix.normalize(path).replace(/^\/|\/$/g, '');
  return folder === '.' || folder === ''
    ? setting.refuse('"fixtures" cannot be the root itself; name a folder')
    : folder;
});

const LIMITS = object({
  data_mb: POSITIVE.key(
    'The size of a JSON, JSON Lines, CSV or TSV file. Unless set, it is 64, and streamed rows have no limit.',
    DEFAULT_LIMITS.data_mb,
  ),
  text_mb: POSITIVE.key(
    'The size of any other file, and of the text of a document; 4 unless set.',
    DEFAULT_LIMITS.text_mb,
  ),
  depth: COUNT.with({ minimum: 1 })
    .map((depth, setting) => depth || POSITIVE.read(setting, undefined))
    .key('How deep a file may nest; 200 unless set.', DEFAULT_LIMITS.depth),
  seconds: POSITIVE.key(
    'The time for one file, or for each stretch of streamed rows; 10 unless set.',
    DEFAULT_LIMITS.seconds,
  ),
}).map((limits, setting): Limits => ({ ...limits, setsDataSize: setting.get('data_mb') !== undefined }));

const MEASURES = EXPRESSION.map((expression, { key }) => ({ name: key, expression }))
  .entries('an object of names and expressions')
  .map((measures, entry) => {
    const glob = readGlob(entry, ENTRY_GLOB, entry.key);
    return measures.map((measure): Measure => ({ ...measure, glob }));
  })
  .entries('an object of globs and measures');

const CONSTANTS = ANY.map((data, setting) => [checkName(setting), new Value(data)] as const).entries(
  'an object of names and values',
);

export const TOP = object({
  contract: unread({ const: VERSION }).key('The version of the format.'),
  files: ENTRIES.key('For each glob, the block that its files must keep. A glob without a slash matches at any depth.'),
  folders: ENTRIES.key('For each glob, the block that its folders must keep. "." is the root.'),
  ignore: globList().key('Globs that are never checked. One that starts with ! takes paths back.', []),
  gitignore: FLAG.key('Whether what .gitignore files name is left unchecked too.', false),
  schemas: SCHEMA_OPTIONS.key('How JSON Schema files are read.', SCHEMA_OPTIONS.defaults),
  constants: CONSTANTS.key('Names for values, seen by every expression.', []),
  blocks: NESTED_BLOCK.entries('an object of names and blocks').key('Named blocks, for "use".', []),
  fixtures: FIXTURES.key('The folder of fixtures; "fixtures" unless set.', 'fixtures'),
  limits: LIMITS.key('Past one of these, a file gets a limit finding.', DEFAULT_LIMITS),
  hooks: HOOKS.key('How the hooks behave.', HOOKS.defaults),
  tools: unread(TOOLS.schema).key('What the agent may do with its tools.'),
  budget: BUDGET.key('What the agent may spend in one turn.', {}),
  answer: NESTED_BLOCK.key('A block on the final message, which is prose unless the block sets a format.'),
  measures: MEASURES.key('For each glob, named expressions that contract stats follows.', []),
  extends: unread(text().or(text().list('')).schema).key(
    'Contracts whose entries and settings this one takes over, by path from this file.',
  ),
  severities: SEVERITIES.key('For the id of a block, the severity that it has here.', []),
  ...NOTES,
});
