import { directiveCases } from '../support/memory.js';

const files = { 'd/my notes.md': '', 'top.md': '', 'd/img/logo.png': '' };

// biome-ignore format: one case a line
directiveCases('links', 'd/a.md', [
  ['passes', { links: true }, '[a](my%20notes.md#x) [b](<my notes.md>) [c](../top.md?x) [d](/top.md) [e](img/) [f](#x) [g](mailto:a@example.com) [h](//example.com/x) `[i](no)`', [], { files }],
  ['reports links and images', { links: true }, 'x\n[a](gone.md)\n![b](img/logos.png)\n<img src="no.png">', ['2 links | "gone.md" names no file', '3 links | did you mean "logo.png"?', '4 links | the image'], { files }],
  ['minds letter case', { links: true }, '[a](../TOP.md)', ['1 links'], { files }],
  ['does not leave the root', { links: true }, '[a](../../x.md)', ['1 links | out of the root']],
]);
