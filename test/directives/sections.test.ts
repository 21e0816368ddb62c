import { directiveCases } from '../support/memory.js';

const page = (...titles) => titles.map((title) => `${title}\n\ntext\n`).join('\n');

// biome-ignore format: one case a line
directiveCases('sections', 'a.md', [
  ['matches headings as people write them', { sections: ['Verdict', "Devil's case", 'Risks', 'Plan', 'Café', 'Next'] }, page('# 2.1 VERDICT: no', '## ⚠️ _Devil’s_ case', '### Risks (three)', '## 1️⃣ Plan – later', '## IV. Cafe\u0301', 'Next\n===='), []],
  ['does not match a longer title', { sections: ['Sources'] }, page('## Sources of revenue'), ['1 sections | rename section "Sources of revenue" on line 1']],
  ['does not match in a quote', { sections: ['A'] }, '> ## A\n> text', ['1 sections | add that heading']],
  ['names the level wanted', { sections: ['## A'] }, page('### A'), ['1 sections | has level 3; make it level 2']],
  ['takes the shallowest level', { sections: ['A'] }, `${page('## A')}\n### A\n`, []],
  ['reports a repeat', { sections: ['A'] }, page('## A', '## A: again'), ['5 sections | repeats "A", which is on line 1']],
  ['keeps listed titles apart', { sections: ['Risks', 'Risks (legal)', '1. Option', '2. Option'] }, page('## Risks', '## Risks (legal)', '## 1. Option'), ['1 sections | "2. Option" is missing; add']],
  ['names HTML that swallowed the heading', { sections: ['A'] }, '<details>\n## A\n\ntext', ['1 sections | inside HTML']],
  ['names a fence around the document', { sections: ['A'] }, '```markdown\n## A\n```', ['1 sections | remove that fence']],
  ['lets a regex match several', { sections: ['/^Step \\d/'] }, page('## Step 1', '## Step 2'), []],
  ['reports an empty section', { sections: ['A', 'B', 'C', 'D'] }, '## A:\n\n<!-- later -->\n\n---\n\n## B: yes\n\n## C\n\n![](x.png)\n\n## D\n\n    code', ['1 sections | is empty']],
  ['names an unclosed fence', { sections: ['B'] }, '---\na: 1\n---\n```\nx\n\n## B\n', ['4 sections | opens on line 4, which is never closed']],
  ['names a closed fence', { sections: ['B'] }, '```\n## B\n```\n', ['1 sections | so it is code']],
  ['moves as few as it can', { sections: { required: ['A', 'B', 'C'], ordered: true } }, page('## C', '## A', '## B'), ['1 sections | the order is "A", "B", "C"']],
  ['orders each list by itself', { sections: { required: ['A', 'B'], optional: ['X', 'Y'], ordered: true } }, page('## X', '## A', '## Y', '## B'), []],
  ['checks an optional section that is there', { sections: { optional: ['X', 'Y'] } }, '## X\n', ['1 sections | is empty']],
  ['closes the levels in use', { sections: { required: ['A'], closed: true } }, page('# Title', '## A', '### Inner', '## Other'), ['13 sections | "Other" is not allowed']],
  ['looks inside a section', { rules: [{ each: 'sections(/^R/)', sections: ['Test'] }] }, page('## R1', '### Test', '## R2'), ['9 sections | missing from section "R2"']],
  ['explains a rule that reads the section', { sections: ['## Sources'], rules: [{ each: "section('sources')", urls: { min: 1 } }] }, 'text', ['1 sections']],
]);
