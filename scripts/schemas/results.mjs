import { CODES } from '../../src/directives/index.ts';
import { COUNT, either, listOf, mapOf, objectOf, TEXT } from '../../src/settings/json-schema.ts';
import { document, NOTES } from './parts.mjs';

const code = { enum: CODES };
const string = { type: 'string' };
const orNull = { type: ['string', 'null'] };
const withNotes = (keys, more) =>
  objectOf(keys, { patternProperties: { '^([_$]|(description|notes?|comment)$)': {} }, ...more });
const whole = (keys, optional) => objectOf({ ...keys, ...optional }, { required: Object.keys(keys) });

export const expected = document(
  'What a fixture of contract-check must give',
  withNotes({
    ...NOTES,
    errors: ['The exact number of errors.', COUNT],
    findings: [
      'The exact list of errors and warnings, in any order.',
      listOf(
        withNotes(
          {
            file: ['From the folder of the fixture.', TEXT],
            code: ['The kind of finding.', code],
            path: ['The field. Left out, it may be any.', string],
            rule: ['The id of the rule. Left out, it may be any.', orNull],
          },
          { required: ['file', 'code'] },
        ),
      ),
    ],
    mutations: [
      'Changes to try one at a time, each of which must bring a new finding.',
      listOf(
        withNotes(
          {
            file: ['The file to change, from the folder of the fixture.', TEXT],
            set: ['For each path, its new value.', mapOf({})],
            remove: ['Paths to remove.', listOf(TEXT)],
            replace: [
              'A text, and what takes the place of every copy of it.',
              listOf(string, { minItems: 2, maxItems: 2 }),
            ],
            delete: ['Deletes the file.', either({ const: true }, TEXT)],
            expect: ['The code or the id of the finding.', TEXT],
          },
          { required: ['expect'], anyOf: ['set', 'remove', 'replace', 'delete'].map((key) => ({ required: [key] })) },
        ),
      ),
    ],
    prompt: ['The value of $prompt in this fixture.', string],
    calls: [
      "The agent's tool calls, for $calls, $seen and ran.",
      listOf(
        withNotes(
          {
            tool: ['The name of the tool, as a client gives it.', TEXT],
            input: ['Its arguments.', {}],
            output: ['Its result.', {}],
            ok: ['Whether it succeeded; true unless set, and null for unknown.', { type: ['boolean', 'null'] }],
          },
          { required: ['tool'] },
        ),
      ),
    ],
    today: ['The value of $today in this fixture.', { type: 'string', pattern: '^\\d{4}-\\d\\d-\\d\\d$' }],
  }),
);

export const report = document(
  'The JSON report of contract check',
  whole(
    {
      version: ['The version of the format.', { const: 1 }],
      summary: [
        'The totals.',
        objectOf(
          {
            files: ['How many files rules ran on.', COUNT],
            errors: ['How many errors.', COUNT],
            warnings: ['How many warnings.', COUNT],
            known: ['With a baseline: how many findings were left out since it has them.', COUNT],
            skipped: ['How many rules were skipped, each counted once for each file.', COUNT],
            fixable: ['How many findings have a fix.', COUNT],
            fixed: ['Under --fix: how many values were changed.', COUNT],
            stale: ['With a baseline, in a check of the whole root: how many of its findings no longer occur.', COUNT],
          },
          { required: ['files', 'errors', 'warnings'] },
        ),
      ],
      findings: [
        'Sorted by file, line, column and code.',
        listOf(
          whole(
            {
              file: ['From the working directory.', TEXT],
              line: ['From 1.', COUNT],
              column: ['From 1, in UTF-16 code units.', COUNT],
              endLine: ['The line on which it ends.', COUNT],
              endColumn: ['The column after its last character.', COUNT],
              path: ['The field, or empty.', string],
              code: ['The kind of finding.', code],
              rule: ['The nearest id.', orNull],
              severity: ['Only an error fails a run.', { enum: ['error', 'warning'] }],
              message: ['What is wrong, and how to fix it. Its wording may change.', string],
              hint: ['The nearest hint.', orNull],
            },
            {
              fix: [
                'Set if check --fix can write the right value.',
                whole({ text: ['That value, as it would be written.', string] }),
              ],
            },
          ),
        ),
      ],
    },
    {
      skipped: [
        'The rules that gave no verdict on a file, or on a part of it. Left out if none.',
        listOf(
          whole({
            file: ['From the working directory.', TEXT],
            code: ["The code of the rule's findings.", code],
            rule: ['The nearest id.', orNull],
            reason: ['Why it did not run. Its wording may change.', string],
          }),
        ),
      ],
    },
  ),
);
