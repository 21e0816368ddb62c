import { directiveCases } from '../support/memory.js';

// biome-ignore format: one case a line
directiveCases('forbid', 'a.md', [
  ['matches whole words only', { forbid: ['cat'] }, 'Concatenate cats, not écat or cat_a.', []],
  ['reports each occurrence on its line', { forbid: ['very good'] }, '> Very good,\n> and **very**\n> good', ['1 forbid | reword "Very good,"', '2 forbid']],
  ['keeps capitals apart', { forbid: ['TODO'] }, 'todo Todo\nTODO', ['2 forbid']],
  ['spares code', { forbid: ['TODO', '/TO.O/'] }, '`TODO` <code>TODO</code>\n\n```\nTODO\n```', []],
  ['spares code in an HTML block', { forbid: ['TODO'] }, '<div><code>TODO</code></div>', []],
  ['does not run across paragraphs or cells', { forbid: ['a b'] }, 'a\n\nb\n\n| a | b |\n|---|---|', []],
  ['matches either quote and either accent', { forbid: ["it's", 'déjà'] }, 'It’s\nde\u0301ja\u0300', ['1 forbid', '2 forbid']],
  ['needs no spaces in Chinese', { forbid: ['待定', 'TBD'] }, '价格待定\n价格TBD了', ['1 forbid', '2 forbid']],
  ['takes a regex, across a wrap', { forbid: ['/as an? (AI|model)/i'] }, 'As an\nAI', ['1 forbid']],
  ['takes a regex on lines', { forbid: ['/^Note/m'] }, 'a Note\nNote', ['2 forbid']],
  ['looks in the heading of a section', { rules: [{ each: "section('A')", forbid: ['draft'] }] }, 'draft\n\n## A (draft)\n\nx', ['3 forbid']],
  ['tells an occurrence once, however it is reached', { forbid: ['x'], rules: [{ each: 'sections(/./)', forbid: ['x'] }] }, '# A\n\n## B\n\nx', ['5 forbid']],
  ['counts each occurrence in a field', { rules: [{ each: 'a', forbid: ['TBD'] }] }, '---\na: TBD TBD\n---', ['2 forbid a | forbidden in a', '2 forbid a']],
]);
