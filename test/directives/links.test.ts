import { directiveCases } from '../support/memory.js';

const files = { 'd/my notes.md': '', 'top.md': '', 'd/img/logo.png': '' };

directiveCases('links', 'd/a.md', [
  {
    name: 'passes',
    block: { links: true },
    input:
      '[a](my%20notes.md#x) [b](<my notes.md>) [c](../top.md?x) [d](/top.md) [e](img/) [f](#x) ' +
      '[g](mailto:a@example.com) [h](//example.com/x) `[i](no)`',
    findings: [],
    files,
  },
  {
    name: 'reports links and images',
    block: { links: true },
    input: 'x\n[a](gone.md)\n![b](img/logos.png)\n<img src="no.png">',
    findings: [
      { line: 2, code: 'links', says: '"gone.md" names no file' },
      { line: 3, code: 'links', says: 'did you mean "logo.png"?' },
      { line: 4, code: 'links', says: 'the image' },
    ],
    files,
  },
  {
    name: 'minds letter case',
    block: { links: true },
    input: '[a](../TOP.md)',
    findings: [{ line: 1, code: 'links' }],
    files,
  },
  {
    name: 'does not leave the root',
    block: { links: true },
    input: '[a](../../x.md)',
    findings: [{ line: 1, code: 'links', says: 'out of the root' }],
  },
]);
