import { count, document, either, flag, listOf, mapOf, NOTES, object, positive, ref, text } from './parts.mjs';

// biome-ignore format: a list of names
const TYPES = [
  'string', 'number', 'boolean', 'object', 'array', 'integer', 'url', 'date', 'time', 'date-time', 'iso-time', 'iso-date-time',
  'duration', 'uri', 'uri-reference', 'uri-template', 'email', 'hostname', 'ipv4', 'ipv6', 'regex', 'uuid', 'json-pointer',
  'json-pointer-uri-fragment', 'relative-json-pointer', 'byte', 'int32', 'int64', 'float', 'double', 'password', 'binary',
];

const texts = listOf(text);
const formula = { type: ['string', 'number', 'boolean'] };
const bounds = (end, more) =>
  object(
    { min: ['The least allowed, itself included.', end], max: ['The most allowed, itself included.', end], ...more },
    { minProperties: 1 },
  );

// biome-ignore format: one key a line
const block = object({
  ...NOTES,
  when: ['Skips the block unless this holds: an expression, or {path: value or [values]}.', either(text, { type: 'object', minProperties: 1 })],
  each: ['An expression. The block runs on every element of its list, or once on any other value.', text],
  where: ['An expression on the element. Those for which it is false are skipped.', text],
  count: ['How many elements "each" and "where" must leave.', bounds(count)],
  let: ['Names for expressions, seen by this block and those inside it.', mapOf(formula)],
  rules: ['Nested blocks.', listOf(ref('block'))],
  conditional: ['Nested blocks, each with a "when".', listOf({ allOf: [ref('block')], required: ['when'] })],
  use: ['Names from "blocks", applied as nested blocks.', texts],
  id: ['A name that is shown with each finding of the block.', text],
  hint: ['Advice that is shown with each finding of the block.', text],
  severity: ['A warning is told, and does not fail the run. Inherited.', { enum: ['error', 'warning'] }],
  stage: ['"finish" rules are left out while the agent is still writing. Inherited.', { enum: ['write', 'finish'] }],
  format: ['Reads the file as this, whatever its extension. Only at the top of an entry in "files".', { enum: ['json', 'jsonl', 'yaml', 'markdown', 'text'] }],
  required: ['Paths that must be present, and not null.', texts],
  nested_required: ['For each path that is present, the keys that it must have.', mapOf(listOf(text, { minItems: 1 }))],
  nullable: ['Paths that may be null, in the whole entry.', texts],
  enums: ['For each path, the values allowed.', mapOf({ type: 'array', minItems: 1 })],
  absent: ['Paths that must not be set.', texts],
  one_of: ['Groups of paths, of which at least one must be fully present.', listOf(listOf(text, { minItems: 1 }), { minItems: 1 })],
  allowed: ['The only keys that the record may have, beside those that this block names.', texts],
  types: ['For each path, its type, or a list of types.', mapOf(either(ref('type'), listOf(ref('type'), { minItems: 1 })))],
  ranges: ['For each path, the bounds of its number.', mapOf(bounds({ type: 'number' }))],
  lengths: ['For each path, the bounds on the length of its text, list or object.', mapOf(bounds(count))],
  patterns: ['For each path, a regex that its text must match somewhere.', mapOf(text)],
  schema: ['A JSON Schema, or its path from the folder of the contract.', { type: ['object', 'boolean', 'string'] }],
  computed: ['For each path, the formula that gives its value.', mapOf(either(formula, object({ equals: ['The formula.', formula], tolerance: ['How far off the stored number may be.', { type: 'number', minimum: 0 }] }, { required: ['equals'] })))],
  assert: ['An expression that must be true.', text],
  message: ['What a false "assert" says. It may hold {expressions}.', text],
  at: ['The path that a false "assert" points at.', text],
  unique: ['Expressions. A list has no repeats; a single value differs across the nearest "each".', texts],
  references: ['Every value of "from" must be among those of "to".', listOf(object({ from: ['An expression for the values that refer.', text], to: ['An expression for the values referred to.', text] }, { required: ['from', 'to'] }))],
  acyclic: ['The links between nodes must form no cycle.', object({ nodes: ['An expression for the list of nodes.', text], id: ['An expression for the id of a node.', text], edges: ['An expression for the ids that a node leads to.', text] }, { required: ['nodes', 'id', 'edges'] })],
  words: ['Bounds on the number of words in the prose.', bounds(count, { except: ['Titles of sections that do not count.', texts] })],
  urls: ['Bounds on the number of distinct URLs in the prose.', bounds(count, { hosts: ['The least number of distinct hosts.', count] })],
  sections: ['Titles of sections that must be there, once, and not empty.', either(texts, object({ required: ['Titles that must be there.', texts], optional: ['Titles that may be there.', texts], ordered: ['Each list must come in its order.', flag], closed: ['No other section may stand at their level.', flag] }))],
  forbid: ['Phrases, or /regexes/, that the prose must not hold.', texts],
  mention: ['Phrases, or /regexes/, that the prose must hold.', texts],
  links: ['Relative links and images must name files that exist.', flag],
  contains: ['Globs that must each match something in the folder, by the finish.', texts],
  only: ['Globs of all else that the folder may hold.', texts],
});

export const BLOCK_DEFINITIONS = { block, type: { enum: TYPES } };

const entries = {
  ...mapOf(ref('block')),
  properties: {
    $schema: { description: 'A note.' },
    _comment: { description: 'A note.' },
    description: { description: 'A note.' },
  },
};

// biome-ignore format: one key a line
const versioned = object({
  ...NOTES,
  contract: ['The version of the format.', { const: 1 }],
  files: ['For each glob, the block that its files must keep. A glob without a slash matches at any depth.', entries],
  folders: ['For each glob, the block that its folders must keep. "." is the root.', entries],
  ignore: ['Globs that are never checked. One that starts with ! takes paths back.', texts],
  constants: ['Names for values, seen by every expression.', { type: 'object' }],
  blocks: ['Named blocks, for "use".', mapOf(ref('block'))],
  fixtures: ['The folder of fixtures; "fixtures" unless set.', text],
  limits: ['Past one of these, a file gets a limit finding.', object({ data_mb: ['The size of a JSON or JSON Lines file; 64 unless set.', positive], text_mb: ['The size of any other file; 4 unless set.', positive], depth: ['How deep a file may nest; 200 unless set.', { type: 'integer', minimum: 1 }], seconds: ['The time for one file; 10 unless set.', positive] })],
  hooks: ['How the hooks behave.', object({ brief: ['Whether the agent is told the contract at its start.', flag], scope: ['Whether a write is answered with the findings of its file, or of its whole folder.', { enum: ['file', 'folder'] }], repairs: ['How often in a turn the agent is sent back; 3 unless set.', count] })],
  tools: ['What the agent may do with its tools.', object({ allow: ['The only tools allowed. * stands for any text.', texts], write: ['Globs of where file tools may write. One that starts with ! takes paths out.', texts], rules: ['Blocks on the arguments of a call. $tool is its name.', listOf(ref('block'))], redact: ['Regexes of what is masked in traces, tapes and guarded results.', texts] })],
  budget: ['What the agent may spend in one turn.', object({ tool_calls: ['How many tool calls.', count], turns: ['How many calls of the model. Only the library can count these.', count], seconds: ['How long.', positive] })],
  answer: ['A block on the prose of the final message.', ref('block')],
  measures: ['For each glob, named expressions that contract stats follows.', mapOf(mapOf(text))],
}, { required: ['contract'] });

// Editors complete best from a plain object, so the flat form is left to its own `else`.
const isVersioned = { anyOf: ['contract', 'files', 'folders'].map((key) => ({ required: [key] })) };
const flat = { ...entries, propertyNames: { pattern: '[./*?{[]|^[A-Z]|^(\\$schema|_comment|description)$' } };
const { properties, ...closed } = versioned;

export const contract = document(
  'A contract for contract-check',
  {
    type: 'object',
    properties,
    if: isVersioned,
    // biome-ignore lint/suspicious/noThenProperty: it is the keyword of JSON Schema
    then: { required: closed.required, propertyNames: { enum: Object.keys(properties) } },
    else: flat,
  },
  BLOCK_DEFINITIONS,
);
