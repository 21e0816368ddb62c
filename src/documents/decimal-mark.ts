// In each function, `own` is the `decimal` of the rule's entry. Without it, that of any entry for the file holds.

import type { Origin } from '../model/place.js';
import type { Exact } from '../numbers/exact.js';
import { decimalAdvice, readFigure } from '../numbers/figure.js';
import type { DecimalMark } from '../numbers/grammar.js';
import { Document } from './document.js';

/** A thousand and more with one decimal mark, and less than a thousand with the other. */
const AMBIGUOUS = /^\D*[1-9]\d{0,2}[.,]\d{3}\D*$/;

/** Undefined if no entry gives one. */
export function decimalOfFile(origin: Origin | undefined): DecimalMark | undefined {
  return origin instanceof Document ? origin.format.decimal : undefined;
}

export function decimalIn(origin: Origin | undefined, own: DecimalMark | undefined): DecimalMark {
  return own ?? decimalOfFile(origin) ?? '.';
}

/** For a source, which is read generously: with a comma as the mark, a point is read as one too. */
export function decimalOfSource(origin: Origin | undefined, own: DecimalMark): DecimalMark {
  return decimalOfFile(origin) ?? (hasSemicolons(origin) ? ',' : own);
}

/** Spreadsheets write semicolons where the comma is the decimal mark, but so do other programs where it is not. */
function hasSemicolons(origin: Origin | undefined): boolean {
  return origin instanceof Document && origin.delimiter?.[0] === ';';
}

function isAmbiguous(text: string, origin: Origin | undefined, own: DecimalMark | undefined): boolean {
  return hasSemicolons(origin) && !(own ?? decimalOfFile(origin)) && AMBIGUOUS.test(text);
}

/** The number that a cell stands for, if that is certain. */
export function readCell(text: string, origin: Origin | undefined, own: DecimalMark | undefined): Exact | undefined {
  return isAmbiguous(text, origin, own) ? undefined : readFigure(text, decimalIn(origin, own));
}

/** Ends the message for a cell that `readCell` refuses. */
export function markAdvice(text: string, origin: Origin | undefined, own: DecimalMark | undefined): string {
  return isAmbiguous(text, origin, own)
    ? ' (in a file with semicolons it could be two numbers, so set decimal: "," or decimal: "." in the entry)'
    : decimalAdvice(text, decimalIn(origin, own));
}
