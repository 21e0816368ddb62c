// The report is written and never read, so no setting declares it.
import { CODES } from '../../src/directives/index.ts';
import { ANY_TEXT, COUNT, choice, object, text, unread } from '../../src/settings/declared.ts';

const FILE = text().neededKey('From the working directory.');
const TEXT_OR_NULL = unread({ type: ['string', 'null'] });
const RULE = TEXT_OR_NULL.neededKey('The nearest id.');

const SUMMARY = object({
  files: COUNT.neededKey('How many files rules ran on.'),
  errors: COUNT.neededKey('How many errors.'),
  warnings: COUNT.neededKey('How many warnings.'),
  known: COUNT.key('With a baseline: how many findings were left out since it has them.'),
  skipped: COUNT.key('How many rules were skipped, each counted once for each file.'),
  fixable: COUNT.key('How many findings have a fix.'),
  fixed: COUNT.key('Under --fix: how many values were changed.'),
  stale: COUNT.key('With a baseline, in a check of the whole root: how many of its findings no longer occur.'),
  unlisted: COUNT.key('How many of the errors and warnings are not listed, since there are too many.'),
  unreadable: COUNT.key('How many folders were passed over, since they cannot be read.'),
});

const FINDING = object({
  file: FILE,
  line: COUNT.neededKey('From 1.'),
  column: COUNT.neededKey('From 1, in UTF-16 code units.'),
  endLine: COUNT.neededKey('The line on which it ends.'),
  endColumn: COUNT.neededKey('The column after its last character.'),
  location: ANY_TEXT.key('The cell, page or heading, in a workbook, a PDF or a Word file.'),
  path: ANY_TEXT.neededKey('The field, or empty.'),
  code: choice(CODES).neededKey('The kind of finding.'),
  rule: RULE,
  severity: choice(['error', 'warning']).neededKey('Only an error fails a run.'),
  message: ANY_TEXT.neededKey('What is wrong, and how to fix it. Its wording may change.'),
  hint: TEXT_OR_NULL.neededKey('The nearest hint.'),
  fix: object({ text: ANY_TEXT.neededKey('That value, as it would be written.') }).key(
    'Set if check --fix can write the right value.',
  ),
});

const SKIP = object({
  file: FILE,
  code: choice(CODES).neededKey("The code of the rule's findings."),
  rule: RULE,
  reason: ANY_TEXT.neededKey('Why it did not run. Its wording may change.'),
});

export const REPORT = object({
  version: unread({ const: 1 }).neededKey('The version of the format.'),
  summary: SUMMARY.neededKey('The totals.'),
  findings: FINDING.list().neededKey('Sorted by file, line, column and code.'),
  skipped: SKIP.list().key('The rules that gave no verdict on a file, or on a part of it. Left out if none.'),
});
