import { decimalPlaces, formatDecimal } from './decimal.js';
import { absolute, compare, type Exact, multiply, round, scaled, subtract, toFraction } from './exact.js';
import type { Figure } from './figure.js';
import type { DecimalMark } from './grammar.js';

/** The mark between thousands, if the figure shows one. */
export function groupMarkOf({ digits }: Figure, decimal: DecimalMark): string | undefined {
  return (decimal === '.' ? /[,'’\s]/ : /[.\s]/).exec(digits)?.[0];
}

/** Rounds the value to the figure's precision. A figure such as `1M` gains decimals if it would be over 20% off. */
export function roundedLike(figure: Figure, value: Exact): Exact {
  const { decimals, scale } = figure;
  const rounded = round(value, decimals - scale, 'half-up');
  const isFarOff = decimals < scale && compare(multiply(absolute(subtract(rounded, value)), 5), absolute(value)) > 0;
  return isFarOff ? roundedLike({ ...figure, decimals: decimals + 1 }, value) : rounded;
}

/**
 * Writes the value in the style of the figure, with more decimals if needed.
 * Undefined if the value's decimals never end, or the figure has an exponent or an uncertain scale.
 */
export function restyle(
  figure: Figure,
  value: Exact,
  decimal: DecimalMark,
  groupMark = groupMarkOf(figure, decimal) ?? '',
): string | undefined {
  const { text, digits, decimals, scale, possibleScale } = figure;
  const size = multiply(absolute(value), scaled(1n, -scale));
  if (possibleScale || /e/i.test(digits) || decimalPlaces(toFraction(size)) === undefined) return undefined;
  const [whole = '', fraction = ''] = formatDecimal(size).split('.');
  const padded = fraction.padEnd(decimals, '0');
  const written = whole.replace(/\B(?=(?:\d{3})+$)/g, groupMark) + (padded === '' ? '' : decimal + padded);
  const start = text.indexOf(digits);
  const [before, after] = [text.slice(0, start), text.slice(start + digits.length)];
  const isNegative = compare(value, 0) < 0;
  if (isNegative === /[-−–(]/.test(before)) return before + written + after;
  if (!isNegative) return before.replace(/[-−–(]/, '') + written + after.replace(')', '');
  return before.replace('+', '').replace(/^\s*(?:[~≈]\s?)?/, '$&-') + written + after;
}
