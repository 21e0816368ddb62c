// `ownMark` is the `decimal` of the rule's own entry. Without it, the `decimal` of any entry for the file applies.

import type { Origin } from '../model/place.js';
import type { Exact } from '../numbers/exact.js';
import { decimalAdvice, readFigure } from '../numbers/figure.js';
import type { DecimalMark } from '../numbers/grammar.js';
import { Document } from './document.js';

/** Text such as `1.250`, which is in the thousands with one decimal mark and under a thousand with the other. */
const AMBIGUOUS = /^\D*[1-9]\d{0,2}[.,]\d{3}\D*$/;

/** Undefined if no entry sets `decimal`. */
export function decimalOfFile(origin: Origin | undefined): DecimalMark | undefined {
  return origin instanceof Document ? origin.format.decimal : undefined;
}

export function decimalIn(origin: Origin | undefined, ownMark: DecimalMark | undefined): DecimalMark {
  return ownMark ?? decimalOfFile(origin) ?? '.';
}

/** For a source, which is read leniently: if the mark is a comma, a point counts as a decimal mark too. */
export function decimalOfSource(origin: Origin | undefined, ownMark: DecimalMark): DecimalMark {
  return decimalOfFile(origin) ?? (hasSemicolons(origin) ? ',' : ownMark);
}

/** Semicolons suggest a decimal comma, as spreadsheets write it. But other programs use them with a point. */
function hasSemicolons(origin: Origin | undefined): boolean {
  return origin instanceof Document && origin.delimiter?.[0] === ';';
}

function isAmbiguous(text: string, origin: Origin | undefined, ownMark: DecimalMark | undefined): boolean {
  return hasSemicolons(origin) && !(ownMark ?? decimalOfFile(origin)) && AMBIGUOUS.test(text);
}

/** The number that a cell stands for, if that is certain. */
export function readCell(
  text: string,
  origin: Origin | undefined,
  ownMark: DecimalMark | undefined,
): Exact | undefined {
  return isAmbiguous(text, origin, ownMark) ? undefined : readFigure(text, decimalIn(origin, ownMark));
}

/** Ends the message for a cell that `readCell` refuses. */
export function markAdvice(text: string, origin: Origin | undefined, ownMark: DecimalMark | undefined): string {
  return isAmbiguous(text, origin, ownMark)
    ? ' (in a file with semicolons it could be two numbers, so set decimal: "," or decimal: "." in the entry)'
    : decimalAdvice(text, decimalIn(origin, ownMark));
}
