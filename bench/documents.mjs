// Workbooks and PDFs for the benchmark.
import { strToU8, zipSync } from 'fflate';
import { write } from './data.mjs';

const SCHEMAS = 'http://schemas.openxmlformats.org';
const relationship = (type, target) =>
  `<Relationships xmlns="${SCHEMAS}/package/2006/relationships"><Relationship Id="r1" Type="${SCHEMAS}/officeDocument/2006/relationships/${type}" Target="${target}"/></Relationships>`;

/** One sheet of eight columns. The first row has a fault. */
export function workbook(root, count) {
  const cell = (value, column, row) =>
    `<c r="${'ABCDEFGH'[column]}${row}"${typeof value === 'string' ? ` t="inlineStr"><is><t>${value}</t></is>` : `><v>${value}</v>`}</c>`;
  const order = (n) => [
    `o${n}`,
    `Customer ${n % 977}`,
    (n % 9) + 1,
    12.5,
    n === 0 ? 1 : ((n % 9) + 1) * 12.5,
    'open',
    n % 31,
    `note ${n % 13}`,
  ];
  const rows = [
    ['Id', 'Customer', 'Qty', 'Price', 'Amount', 'Status', 'Days', 'Note'],
    ...Array.from({ length: count }, (_, n) => order(n)),
  ];
  const xml = rows.map(
    (row, n) => `<row r="${n + 1}">${row.map((value, column) => cell(value, column, n + 1)).join('')}</row>`,
  );
  const parts = {
    '[Content_Types].xml': `<Types xmlns="${SCHEMAS}/package/2006/content-types"/>`,
    '_rels/.rels': relationship('officeDocument', 'xl/workbook.xml'),
    'xl/workbook.xml': `<workbook xmlns:r="${SCHEMAS}/officeDocument/2006/relationships"><sheets><sheet name="Orders" sheetId="1" r:id="r1"/></sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': relationship('worksheet', 'sheet.xml'),
    'xl/sheet.xml': `<worksheet><sheetData>${xml.join('')}</sheetData></worksheet>`,
  };
  write(
    root,
    'a.xlsx',
    zipSync(Object.fromEntries(Object.entries(parts).map(([name, text]) => [name, strToU8(text)]))),
  );
  const rules = { required: ['Id'], unique: ['Id'], types: { Qty: 'integer' }, computed: { Amount: 'Qty * Price' } };
  write(root, 'contract.json', { 'a.xlsx': rules });
}

function pdf(pages) {
  const kids = pages.map((_, n) => `${4 + 2 * n} 0 R`).join(' ');
  const objects = [
    '<</Type/Catalog/Pages 2 0 R>>',
    `<</Type/Pages/Kids[${kids}]/Count ${pages.length}/MediaBox[0 0 612 792]/Resources<</Font<</F 3 0 R>>>>>>`,
    '<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>',
    ...pages.flatMap((lines, n) => {
      const stream = `BT /F 10 Tf 12 TL 50 750 Td ${lines.map((line) => `(${line})'`).join(' ')} ET`;
      return [
        `<</Type/Page/Parent 2 0 R/Contents ${5 + 2 * n} 0 R>>`,
        `<</Length ${stream.length}>>stream\n${stream}\nendstream`,
      ];
    }),
  ];
  let text = '%PDF-1.4\n';
  const offsets = objects.map((object, n) => {
    const offset = text.length;
    text += `${n + 1} 0 obj\n${object}\nendobj\n`;
    return `${String(offset).padStart(10, '0')} 00000 n \n`;
  });
  const size = objects.length + 1;
  return `${text}xref\n0 ${size}\n0000000000 65535 f \n${offsets.join('')}trailer<</Size ${size}/Root 1 0 R>>\nstartxref\n${text.length}\n%%EOF\n`;
}

/** A memo with a fault, grounded in PDFs of five pages, each with 400 words and 10 figures. */
export function studies(root, count) {
  const line = (n) => `The survey of the coastal depots found that ${n % 4 === 0 ? n * 37 : 'many'} crates waited`;
  for (let study = 0; study < count; study++) {
    const pages = Array.from({ length: 5 }, (_, page) =>
      Array.from({ length: 40 }, (_, n) => line(200 * study + 40 * page + n)),
    );
    write(root, `sources/${study}.pdf`, pdf(pages));
  }
  write(root, 'memo.md', 'Of 1,480 crates, 777,777 were late.\n');
  write(root, 'contract.json', { 'memo.md': { grounded: { figures: "files('sources/*')" } } });
}
