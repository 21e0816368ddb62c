import { test } from 'vitest';
import { expectOwnFingerprints } from '../support/findings.js';
import { directiveCases, words } from '../support/memory.js';

const exactly = (name, input, count) => ({ name, block: { words: { min: count, max: count } }, input, findings: [] });

directiveCases('words', 'a.md', [
  {
    name: 'says how many to cut',
    block: { words: { max: 5 } },
    input: words(8),
    findings: [{ line: 1, code: 'words', says: 'has 8 words; it must have at most 5, so cut 3' }],
  },
  {
    name: 'says how many to add',
    block: { words: { min: 5 } },
    input: '',
    findings: [{ line: 1, code: 'words', says: 'so add 5' }],
  },
  exactly('counts headings and inline code', '# One two\n\n`three four`', 4),
  exactly(
    'skips frontmatter, code, comments and images',
    '---\na: b\n---\n    code\n\n~~~\ncode\n~~~\n\none <!-- no --> ![no](a.png)\n\n<!--\n\nno\n-->',
    1,
  ),
  exactly(
    'skips URLs but not link text',
    '[one](https://example.com) https://example.com/a_b <https://example.org>',
    1,
  ),
  exactly('skips bullets, boxes and lone punctuation', '1. one\n- [x] two — & ...\n\n***', 2),
  exactly('splits at em dashes only', "don't re-run—now 3.14 1–2", 5),
  exactly('does not split at emphasis', 'un**believ**able caf&eacute;', 2),
  exactly('counts each Han and kana character', '日本のカメラ, ok 한국어', 8),
  exactly('reads the text of HTML', '<div>one<br>two <b>three</b></div>\n<script>no()</script>\n\nfour<br>five', 5),
  {
    name: 'leaves out sections with their headings',
    block: { words: { max: 2, except: ['Notes', 'Deep'] } },
    input: '# A\n\n## Notes\n\nx\n\n### Deep\n\nx\n\n## B\n\nc',
    findings: [{ line: 1, code: 'words', says: '3 words outside "Notes" and "Deep"' }],
  },
  {
    name: 'counts below the heading of a section',
    block: { rules: [{ each: "section('A')", words: { max: 2 } }] },
    input: 'x\n\n## A\n\none\n\n### Two\n\nthree\n\n## B\n\nx',
    findings: [{ line: 3, code: 'words', says: 'section "A" has 3 words' }],
  },
  {
    name: 'reads a field as Markdown',
    block: { rules: [{ each: 'note', words: { min: 2 } }] },
    input: '---\nnote: "**one** <!-- no -->"\n---\n',
    findings: [{ line: 2, code: 'words', path: 'note', says: 'note has 1 word' }],
  },
  {
    name: 'cannot count a number',
    block: { rules: [{ each: 'note', words: { min: 2 } }] },
    input: '---\nnote: 5\n---\n',
    findings: [{ line: 2, code: 'unevaluable', path: 'note' }],
  },
]);

test('each bound has its own fingerprint', () =>
  expectOwnFingerprints([{ min: 2 }, { min: 3 }, { max: 0 }].map((words) => [{ words }, 'one'])));
