import { count, document, either, listOf, mapOf, NOTES, object, text } from './parts.mjs';

// biome-ignore format: a list of names
const code = { enum: [
  'required', 'nullable', 'enums', 'absent', 'one_of', 'allowed', 'types', 'ranges', 'lengths', 'patterns', 'schema',
  'computed', 'assert', 'unique', 'references', 'acyclic', 'count', 'words', 'urls', 'sections', 'forbid', 'mention', 'links',
  'contains', 'only', 'parse', 'limit', 'unevaluable',
] };

const string = { type: 'string' };
const orNull = { type: ['string', 'null'] };
const withNotes = (keys, more) =>
  object(keys, { patternProperties: { '^([_$]|(description|notes?|comment)$)': {} }, ...more });
const whole = (keys) => object(keys, { required: Object.keys(keys) });

// biome-ignore format: one key a line
export const expected = document('What a fixture of contract-check must give', withNotes({
  ...NOTES,
  errors: ['The exact number of errors.', count],
  findings: ['The exact list of errors and warnings, in any order.', listOf(withNotes({
    file: ['From the folder of the fixture.', text],
    code: ['The kind of finding.', code],
    path: ['The field. Left out, it may be any.', string],
    rule: ['The id of the rule. Left out, it may be any.', orNull],
  }, { required: ['file', 'code'] }))],
  mutations: ['Changes to try one at a time, each of which must bring a new finding.', listOf(withNotes({
    file: ['The file to change, from the folder of the fixture.', text],
    set: ['For each path, its new value.', mapOf({})],
    remove: ['Paths to remove.', listOf(text)],
    replace: ['A text, and what takes the place of every copy of it.', listOf(string, { minItems: 2, maxItems: 2 })],
    delete: ['Deletes the file.', either({ const: true }, text)],
    expect: ['The code or the id of the finding.', text],
  }, { required: ['expect'], anyOf: ['set', 'remove', 'replace', 'delete'].map((key) => ({ required: [key] })) }))],
  today: ['The value of $today in this fixture.', { type: 'string', pattern: '^\\d{4}-\\d\\d-\\d\\d$' }],
}));

// biome-ignore format: one key a line
export const report = document('The JSON report of contract check', whole({
  version: ['The version of the format.', { const: 1 }],
  summary: ['The totals.', whole({ files: ['How many files rules ran on.', count], errors: ['How many errors.', count], warnings: ['How many warnings.', count] })],
  findings: ['Sorted by file, line, column and code.', listOf(whole({
    file: ['From the working directory.', text],
    line: ['From 1.', count],
    column: ['From 1, in UTF-16 code units.', count],
    path: ['The field, or empty.', string],
    code: ['The kind of finding.', code],
    rule: ['The nearest id.', orNull],
    severity: ['Only an error fails a run.', { enum: ['error', 'warning'] }],
    message: ['What is wrong, and how to fix it. Its wording may change.', string],
    hint: ['The nearest hint.', orNull],
  }))],
}));
