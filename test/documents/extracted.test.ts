// Workbooks, Word files, PDF, HTML and XML. Their readers exist only in the build.
import { readdirSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { unzipSync, zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { htmlToMarkdown } from '../../src/formats/readers/html.js';
import { textOfPage, withoutRunningLines } from '../../src/formats/readers/pdf-layout.js';
import { readWorkbook } from '../../src/formats/xlsx/read.js';
import { Value } from '../../src/model/value.js';
import { parseMarkdown } from '../../src/prose/markdown/parse.js';
import { Agent } from '../support/hooks.js';
import { Project } from '../support/project.js';
import { forAll } from '../support/property.js';

const sample = (name) => readFileSync(new URL(`files/${name}`, import.meta.url));
const projectWith = (name, block, content = sample(name), settings = {}) =>
  new Project({ 'contract.json': { contract: 1, ...settings, files: { [name]: block } }, [name]: content });
const placesIn = (project) =>
  project.findings().map(({ code, location, line, column }) => `${code} ${location ?? `${line}:${column}`}`);
const placesOf = (...given) => placesIn(projectWith(...given));

/** Which of the figures are not in the source. */
function ungrounded(name, figures, content = sample(name)) {
  const project = projectWith('a.md', { grounded: { figures: "files('s/*')" } }, figures.join('\n\n'));
  const findings = project.write({ [`s/${name}`]: content }).findings();
  return findings.flatMap(({ file, line }) => (file === 'a.md' ? figures[(line - 1) / 2] : []));
}

describe('a workbook', () => {
  const FIRST = "Route == 'Mull' && Takings == 0.3 && Day == '2027-03-01' && Leaves == '07:30:00' && Load == 0.625";

  test.each(['libreoffice.xlsx', 'xlsxwriter.xlsx'])('%s has typed rows below its title', (name) => {
    const block = {
      assert: `$index > 0 || (${FIRST})`,
      computed: { Takings: 'Trips * Fare' },
      count: { min: 2, max: 2 },
    };
    expect(placesOf(name, block)).toEqual(['computed Sailings!E5']);
  });

  test.each([
    ['openpyxl.xlsx', {}, 'Sailings!E4', 'no stored value'],
    ['libreoffice.xlsx', { sheet: 'Year end' }, "'Year end'!B4", '#DIV/0!'],
    ['libreoffice.xlsx', { sheet: 'Totals' }, undefined, 'it has "Old", "Sailings" and "Year end"'],
  ])('%s with %j has a fault at %s', (name, keys, location, says) => {
    const findings = projectWith(name, { ...keys, required: ['Route'] }).findings();
    expect(findings.map((each) => [each.code, each.location, each.message])).toEqual([
      ['parse', location, expect.stringContaining(says)],
    ]);
  });

  test('is a source with every visible sheet', () => {
    expect(ungrounded('libreoffice.xlsx', ['62.5%', '1.34 million', '77,777', '1.43 million'])).toEqual([
      '77,777',
      '1.43 million',
    ]);
  });

  test.each(['plain', 'pretty', 'github', 'gitlab', 'sarif', 'junit', 'json'])(
    'names its cell in the format %s',
    (format) => {
      const project = projectWith('libreoffice.xlsx', { ranges: { Trips: { max: 3 } } });
      expect(project.run(['check', '--format', format]).stdout).toContain('Sailings!C5');
    },
  );
});

describe.each(['pandoc.docx', 'libreoffice.docx'])('%s', (name) => {
  test('has sections, lists, fields, links and tables, and no deleted text', () => {
    const summary = "section('Summary').items.length == 2 && section('Summary').fields.Verdict == 'keep'";
    const block = {
      sections: ['Summary', 'Costs'],
      assert: summary,
      urls: { min: 1 },
      links: 'strict',
      forbid: ['9,999'],
      totals: ['Cost'],
    };
    expect(placesOf(name, block)).toEqual(['totals under "Costs"']);
  });
});

test.each(['pandoc.docx', 'libreoffice.docx', 'libreoffice.pdf', 'reportlab.pdf'])(
  '%s is a source, without its raised digits',
  (name) => {
    expect(ungrounded(name, ['48,200', '37', '372', '482001'])).toEqual(['372', '482001']);
  },
);

test('a finding in a PDF has its page', () => {
  expect(placesOf('reportlab.pdf', { forbid: ['a draft'] })).toEqual(['forbid page 2']);
});

test('the pieces of a page become words, cells, lines and paragraphs', () => {
  const piece = (str, x, y, size = 10) => ({ str, transform: [size, 0, 0, size, x, y], width: 5 * str.length });
  const pieces = [piece('1', 0, 90), piece('2', 5, 90), piece('3', 10, 94, 6), piece('a', 18, 90), piece('4', 60, 90)];
  expect(textOfPage([...pieces, piece('b', 0, 78), piece('c', 0, 50)])).toBe('12³ a\t4\nb\n\nc');
});

test.each([
  ['a.pdf', sample('blank.pdf'), 'parse', 'no text'],
  ['a.pdf', sample('password.pdf'), 'parse', 'password'],
  ['a.pdf', sample('reportlab.pdf').subarray(0, 200), 'parse', 'damaged'],
  ['a.pdf', '', 'parse', 'empty'],
  ['a.pdf', 'version https://git-lfs.github.com/spec/v1\n', 'parse', 'LFS'],
  ['a.docx', sample('pandoc.docx').subarray(0, 4000), 'parse', 'damaged'],
  ['a.docx', sample('xlsxwriter.xlsx'), 'parse', 'is not a Word document'],
  ['a.xlsx', Buffer.from('d0cf11e0a1b11ae1', 'hex'), 'parse', 'password'],
  ['a.xlsx', Buffer.from(zipSync({ 'a.xml': new Uint8Array(2 ** 21) })), 'limit', 'unpacks to 2 MB'],
  ['a.xml', '<a>R&D</a>', 'parse', '&amp;'],
  ['a.xml', '<a><b></a>', 'parse', 'invalid XML'],
  ['a.xml', '<!DOCTYPE a [<!ENTITY e SYSTEM "contract.json">]><a>&e;</a>', 'parse', 'no DTD is read'],
  ['a.xml', '<a>'.repeat(300), 'limit', 'nested'],
])('%s that cannot be read gets one finding (%#)', (name, content, code, says) => {
  const findings = projectWith(name, { assert: 'true' }, content, { limits: { data_mb: 1 } }).findings();
  expect(findings).toMatchObject([{ code, message: expect.stringContaining(says) }]);
});

describe('a page', () => {
  const proseOf = (html) => parseMarkdown(new Value(htmlToMarkdown(html).text), 200);

  test.each([
    ['<title>x</title><style>p{}</style><p>a<script>x</script><!-- x --><template>x</template>', 'a'],
    ['<p hidden>x<p style="color:red; display: none">x<dialog>x</dialog><p>a', 'a'],
    ['<p>a &amp;\n  b<br>c<div>d</div>', 'a & b\nc\n\nd'],
    ['<b>Total:</b>5 <b>a</b><b>b</b> 4<sup>2</sup>', 'Total: 5 ab 4²'],
    [
      '<div style="display:flex"><span>a</span><span>b</span></div><span>c</span><span>9</span><span>d</span>',
      'a b\n\nc 9d',
    ],
    ['<ul><li>a<ul><li>b</ul><li><p>c</ul>', 'a\n\nb\n\nc'],
    ['<table><tr><th>a<th>b<tr><td>c|d<td rowspan=2>e<tr><td>f</table>', 'a\tb\nc|d\te\nf'],
  ])('%j reads as %j', (html, text) => expect(proseOf(html).text).toBe(text));

  test('text is never taken for markup', () => {
    const word = fc.string({ unit: fc.constantFrom(...'a1.)-+=*_`[]()<>&#|~$\\!:{}^;"'), minLength: 1, maxLength: 5 });
    forAll(
      fc.array(word, { minLength: 1, maxLength: 4 }),
      fc.constantFrom('p', 'h2', 'li', 'blockquote', 'b'),
      (words, tag) => {
        const text = words.join(' ');
        expect(proseOf(`<${tag}>${text.replaceAll('&', '&amp;').replaceAll('<', '&lt;')}`).text).toBe(text);
      },
    );
  });

  test('findings have the line and column of the file', () => {
    const html =
      '<h1 id=top>A</h1>\n<p>A &amp; B,\n   TODO <a href="#top">up</a>\n <a href="#no">x</a>\n<script src=gone.js></script>';
    expect(placesOf('a.html', { forbid: ['TODO'], links: 'strict' }, html)).toEqual([
      'forbid 3:4',
      'links 4:16',
      'links 5:1',
    ]);
  });

  test('is a source with what it shows', () => {
    const html = '<p style="width:41px" id=n52>63 <a href="/7400">x</a><pre>85</pre>';
    expect(ungrounded('a.html', ['41', '52', '63', '7,400', '85'], html)).toEqual(['41', '52', '7,400']);
  });

  test('is text under format: text', () => {
    expect(placesOf('a.html', { format: 'text', forbid: ['TODO'] }, '<!-- TODO -->')).toEqual(['forbid 1:6']);
  });
});

describe('XML', () => {
  test.each([
    ['<a n="1"><b>x</b><b/></a>', { n: '1', b: ['x', ''] }],
    ['<a xmlns:p="u"><p:b p:n="1">x<![CDATA[<]]></p:b></a>', { b: [{ n: '1', text: 'x<' }] }],
    ['<a b="1"><b>x</b></a>', { '@b': '1', b: ['x'] }],
    ['<a>x<text>y</text></a>', { '#text': 'x', text: ['y'] }],
  ])('%s', (xml, data) => {
    const project = projectWith('a.xml', { assert: "$ == read('b.json')" }, xml).write({ 'b.json': data });
    expect(placesIn(project)).toEqual([]);
  });

  test('`when` sees a cell as its block declares it', () => {
    const block = { when: { n: 5 }, types: { n: 'integer' }, required: ['m'] };
    expect(placesOf('a.xml', block, '<a n="5"/>')).toEqual(['required 1:1']);
  });

  test('values are cells, with their places', () => {
    const block = { each: 'b[]', types: { n: 'integer', 'c[]': 'number' }, computed: { n: 'sum(c)' } };
    expect(placesOf('a.xml', block, '<a>\n<b n="3"><c>1</c><c>2</c></b>\n<b m="n" n="3"><c>1</c></b></a>')).toEqual([
      'computed 3:10',
    ]);
  });
});

test.each([
  ['libreoffice.xlsx', { computed: { Takings: 'Trips * Fare' } }],
  ['pandoc.docx', { totals: ['Cost'] }],
  ['a.html', { states: ['Score: {4}'] }, '<p>Score: 5</p>'],
  ['a.xml', { types: { n: 'integer' }, computed: { n: '4' } }, '<a n="5"/>'],
])('--fix leaves %s alone', (name, block, content = sample(name)) => {
  const project = projectWith(name, block, content);
  expect(project.run(['check', '--fix']).status).toBe(1);
  expect(readFileSync(project.path(name))).toEqual(Buffer.from(content));
});

test.each([
  [
    'libreoffice.xlsx',
    { required: ['Route'], types: { Trips: 'integer' }, ranges: { Fare: { min: 0 } }, unique: ['Route'] },
  ],
  ['pandoc.docx', { sections: ['Costs'], forbid: ['TODO'] }],
  ['reportlab.pdf', { forbid: ['TODO'], mention: ['fare'] }],
  ['a.html', { sections: ['A'], links: true }, '<h1>A</h1><p>b'],
  ['a.xml', { required: ['b'], types: { n: 'integer' }, ranges: { n: { max: 9 } } }, '<a n="5"><b>x</b></a>'],
])('mutate proves the rules on %s', (name, block, content = sample(name)) => {
  const { status, stdout } = projectWith(name, block, content).run(['mutate', name]);
  expect([status, stdout]).toEqual([0, expect.not.stringMatching(/unproven/i)]);
});

test('install copies only the readers that are needed, and a missing one is named', () => {
  const project = projectWith('a.md', { grounded: { figures: "files('s/*')" } }, '48,200').write({
    'other/a.xml': '<a/>',
  });
  const readers = () => readdirSync(project.path('.contract')).filter((name) => name.startsWith('read-'));
  const checkWithCopy = () => project.exec(process.execPath, ['.contract/contract.cjs', 'check']);
  project.run(['install', 'claude']);
  expect(readers()).toEqual([]);
  project.write({ 's/a.pdf': sample('reportlab.pdf'), 's/a.html': '<p>a' });
  expect(checkWithCopy().stdout.match(/no reader for \S+/g)).toEqual(['no reader for .html', 'no reader for .pdf']);
  expect(project.run(['doctor']).stdout).toContain('no reader for .pdf');
  project.run(['install', 'claude']);
  expect([readers(), checkWithCopy().status]).toEqual([['read-html.cjs', 'read-pdf.cjs'], 0]);
});

test.each([
  ['reportlab.pdf', 'error'],
  ['blank.pdf', 'warning'],
])('after the agent has read %s, a figure that it lacks is an %s', (name, severity) => {
  const content = 'It is 48,200 or 51,000.';
  const project = projectWith('a.md', { grounded: { figures: '$seen' } }, '').write({ 's.pdf': sample(name) });
  const agent = new Agent(project);
  agent.begin();
  agent.send({
    hook_event_name: 'PostToolUse',
    tool_name: 'Read',
    tool_input: { file_path: project.path('s.pdf') },
    tool_response: { type: 'pdf', file: {} },
  });
  project.write({ 'a.md': content });
  const feedback = JSON.stringify(
    agent.send({ hook_event_name: 'PostToolUse', tool_name: 'Write', tool_input: { file_path: 'a.md', content } }),
  );
  expect([feedback.includes(`${severity}: the figure 51,000`), feedback.includes('48,200')]).toEqual([
    true,
    severity === 'warning',
  ]);
});

test.each([
  ['\t"Qty"\n"a"\t1\n"b"\t2', ['A', 'Qty']],
  ['"By"\t"Ann"\n\n"Item"\t"Qty"\n"a"\t1', ['Item', 'Qty']],
  ['"Title"\n\n"Email"\n"a"', ['Email']],
  ['"Item"\t"Note"\n"a"\t"b"\t"aside"\n"c"\t"d"', ['Item', 'Note', 'C']],
  ['"Item"\t2026\t2026\n"a"\t1\t2', ['Item', '2026', '2026 (C)']],
])('the header of %j', (rows, columns) => expect(readWorkbook(`${rows}\nsheet "S"\n`).columns).toEqual(columns));

test('a running head stands once', () => {
  const pages = ['one', 'two', 'three'].map((text, index) => `Report\n${text}\nPage ${index + 1} of 9`);
  expect(withoutRunningLines(pages)).toEqual(['Report\n\nPage 1 of 9\n\none', 'two', 'three']);
});

function edited(name, part, change) {
  const parts = unzipSync(sample(name));
  return Buffer.from(zipSync({ ...parts, [part]: Buffer.from(change(Buffer.from(parts[part]).toString())) }));
}

test('hidden text in a Word file is no source', () => {
  const hidden = edited('pandoc.docx', 'word/document.xml', (xml) =>
    xml.replace('</w:p>', '<w:r><w:rPr><w:vanish/></w:rPr><w:t> 4817</w:t></w:r>$&'),
  );
  expect(ungrounded('a.docx', ['4817', '48,200'], hidden)).toEqual(['4817']);
});

test("XlsxWriter's 0 for a formula is no stored value", () => {
  const unfilled = edited('xlsxwriter.xlsx', 'xl/worksheets/sheet1.xml', (xml) =>
    xml.replace(/(?<=<\/f><v>)[^<]*/, '0'),
  );
  expect(placesOf('a.xlsx', { required: ['Route'] }, unfilled)).toEqual(['parse Sailings!E4']);
});

test.each([
  ['s.xml', '<p>It did <i>not</i> help the town much.</p>', 'It did not help the town much', 0],
  ['s.xml', '<p>It did <i>not</i> help the town much.</p>', 'It did help the town much', 1],
  ['s.html', '<p>It did<sup>[12]</sup> help the town<sup>3</sup> much.', 'It did help the town much', 0],
  [
    's.html',
    Buffer.from('<meta charset="ISO-8859-1">It did help the café much', 'latin1'),
    'It did help the café much',
    0,
  ],
])('a quote from %s (%#)', (name, content, quote, count) => {
  const project = projectWith('a.md', { grounded: { quotes: `read('${name}')` } }, `"${quote}"`);
  expect(project.write({ [name]: content }).findings()).toHaveLength(count);
});
