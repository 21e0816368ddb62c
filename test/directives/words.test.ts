import { directiveCases, words } from '../support/memory.js';

const exactly = (title, text, count) => [title, { words: { min: count, max: count } }, text, []];

// biome-ignore format: one case a line
directiveCases('words', 'a.md', [
  ['says how many to cut', { words: { max: 5 } }, words(8), ['1 words | has 8 words; it must have at most 5, so cut 3']],
  ['says how many to add', { words: { min: 5 } }, '', ['1 words | so add 5']],
  exactly('counts headings and inline code', '# One two\n\n`three four`', 4),
  exactly('skips frontmatter, code, comments and images', '---\na: b\n---\n    code\n\n~~~\ncode\n~~~\n\none <!-- no --> ![no](a.png)\n\n<!--\n\nno\n-->', 1),
  exactly('skips URLs but not link text', '[one](https://example.com) https://example.com/a_b <https://example.org>', 1),
  exactly('skips bullets, boxes and lone punctuation', '1. one\n- [x] two — & ...\n\n***', 2),
  exactly('splits at em dashes only', "don't re-run—now 3.14 1–2", 5),
  exactly('does not split at emphasis', 'un**believ**able caf&eacute;', 2),
  exactly('counts each Han and kana character', '日本のカメラ, ok 한국어', 8),
  exactly('reads the text of HTML', '<div>one<br>two <b>three</b></div>\n<script>no()</script>\n\nfour<br>five', 5),
  ['leaves out sections with their headings', { words: { max: 2, except: ['Notes', 'Deep'] } }, '# A\n\n## Notes\n\nx\n\n### Deep\n\nx\n\n## B\n\nc', ['1 words | 3 words outside "Notes" and "Deep"']],
  ['counts below the heading of a section', { rules: [{ each: "section('A')", words: { max: 2 } }] }, 'x\n\n## A\n\none\n\n### Two\n\nthree\n\n## B\n\nx', ['3 words | section "A" has 3 words']],
  ['reads a field as Markdown', { rules: [{ each: 'note', words: { min: 2 } }] }, '---\nnote: "**one** <!-- no -->"\n---\n', ['2 words note | note has 1 word']],
  ['cannot count a number', { rules: [{ each: 'note', words: { min: 2 } }] }, '---\nnote: 5\n---\n', ['2 unevaluable note']],
]);
