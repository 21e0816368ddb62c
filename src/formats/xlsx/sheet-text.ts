// A workbook as text: a line for each row, with its cells as JSON between tabs, and then a line that names the sheet.
// An error such as #REF! stands bare.

export const UNCALCULATED = '=?';

export interface SheetText {
  readonly name: string;
  readonly isVisible: boolean;
  /** Where its first row starts, and where the line with its name starts and ends. */
  readonly start: number;
  readonly rowsEnd: number;
  readonly end: number;
}

export function endOfSheet(name: string, isVisible: boolean): string {
  return `${isVisible ? 'sheet' : 'hidden'} ${JSON.stringify(name)}\n`;
}

export function sheetsIn(text: string): SheetText[] {
  const sheets: SheetText[] = [];
  for (const { 0: line, 1: kind, 2: name = '', index } of text.matchAll(/(?<![^\n])(sheet|hidden) ("[^\n]*")\n/g)) {
    const start = sheets.at(-1)?.end ?? 0;
    sheets.push({
      name: JSON.parse(name),
      isVisible: kind === 'sheet',
      start,
      rowsEnd: index,
      end: index + line.length,
    });
  }
  return sheets;
}
