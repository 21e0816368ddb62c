import { decimalIn } from '../../documents/decimal-mark.js';
import { editProse, hasStruckText } from '../../documents/edit.js';
import { evaluateExpression, formulaOf } from '../../expressions/evaluate.js';
import type { Scope } from '../../expressions/scope.js';
import type { Expression } from '../../expressions/syntax.js';
import { Trace } from '../../expressions/trace.js';
import { ifEvaluable, isField, Unevaluable, wrongType } from '../../expressions/unevaluable.js';
import { isScalar } from '../../model/data.js';
import type { Edit } from '../../model/finding.js';
import type { Mutant } from '../../model/mutant.js';
import { fileAndLine } from '../../model/place.js';
import type { Value } from '../../model/value.js';
import { code, cut, escapeControls, show } from '../../model/wording.js';
import { decimalPlaces, formatDecimal } from '../../numbers/decimal.js';
import { absolute, compare, type Exact, isExact, multiply, round, toFraction } from '../../numbers/exact.js';
import type { DecimalMark } from '../../numbers/grammar.js';
import { agrees } from '../../numbers/hedges.js';
import { restyle, roundedLike } from '../../numbers/restyle.js';
import { placeOfFigure, type StatedFigure } from '../../prose/figures.js';
import type { Section } from '../../prose/section.js';
import { type Directive, defineDirective } from '../directive.js';
import { TEMPLATE, type WithNames } from '../forms.js';
import type { Mutators } from '../mutants/index.js';
import { proseOf } from '../prose/prose-of.js';
import { standsAlone } from './stands-alone.js';
import { findStatements, type Slot, type Statement, type StatementMatch } from './statement.js';

interface StatedPhrase {
  readonly text: string;
  /** The fixed text around the expressions, so one more element than `expressions`. */
  readonly words: readonly string[];
  readonly expressions: readonly Expression[];
  readonly decimal: DecimalMark | undefined;
}

/** The value of one expression of a phrase. */
interface Expectation {
  readonly data: string | Exact;
  readonly trace: Trace;
  /** Where the value came from, for a message. */
  source(): string;
}

/** A figure that is this many times too large or too small is likely in another unit. */
const FAR_OFF = 20;

export function states(): Directive {
  return defineDirective({
    key: 'states',
    summary: 'Phrases with {expressions}. Each must occur, and wherever it does, it must hold their values.',

    setting: TEMPLATE.map((template, item, { names }: WithNames): StatedPhrase => {
      const words = template.filter((part) => typeof part === 'string');
      const expressions = template.filter((part) => typeof part !== 'string');
      if (expressions.length === 0)
        item.refuse(`${show(item.data)} has no {expression}; for fixed words, use "mention"`);
      if (!/[A-Za-z\xc0-\u1fff\u3040-\ud7ff]/.test(words.join('')))
        item.refuse(`${show(item.data)} needs a fixed word to be found by, as in "Score: {score}"`);
      if (words.slice(1, -1).includes(''))
        item.refuse(`${show(item.data)} needs something between each two {expressions}`);
      return { text: item.text(), words, expressions, decimal: names.decimal };
    }).list('phrases'),

    check(phrase, context) {
      const { section, decimal, expectations, occurrences } = lookUp(phrase, context.scope);
      const { text: target } = phrase;
      if (occurrences.length === 0) {
        const sources = expectations.map((expected) => expected.source()).join('; ');
        const message = `${section.place.name} must state ${show(sentenceOf(phrase, expectations, decimal), 300)} (${sources}); add those words`;
        context.report({ code: 'states', place: section.place, target, message });
      }
      for (const { slots, span: whole } of occurrences) {
        slots.forEach(({ figure, isRightText, ...span }, index) => {
          const { data, trace, source } = expectations[index] as Expectation;
          if (figure && isExact(data) ? agrees(figure, data) : isRightText) return;
          const written = section.prose.text.slice(span.start, span.end).replace(/\s+/g, ' ');
          const isCertain = figure && isExact(data) && occurrences.length === 1 && standsAlone(whole, section.prose);
          context.report({
            code: 'states',
            place: figure
              ? placeOfFigure(section, figure)
              : section.placeAt(`stated ${span.start}`, () => section.prose.spanInFile(span)),
            target,
            value: written,
            parts: ['value'],
            message: `in ${show(target)}, the prose says ${figure ? cut(written) : show(written)}, but it must be ${show(data)} (${source()})`,
            fix: isCertain
              ? { inputs: trace.valuesRead, edit: () => editFigure(section, figure, data, decimal) }
              : undefined,
          });
        });
      }
    },

    clauses: (phrase, mutators) => [
      {
        code: 'states',
        target: phrase.text,
        part: 'value',
        mutants: ({ scope }) => ifEvaluable(() => wrongValueMutants(phrase, scope, mutators)) ?? [],
        working({ scope }) {
          const { section, decimal, expectations, occurrences } = lookUp(phrase, scope);
          const lines = occurrences.map(
            ({ slots: [slot] }) => section.place.origin.positionAt(section.prose.spanInFile(slot as Slot).start).line,
          );
          return [
            `${show(sentenceOf(phrase, expectations, decimal))} on line ${lines.join(', ')} (${expectations.map((expected) => expected.source()).join('; ')})`,
          ];
        },
      },
    ],

    describe: (phrases) =>
      phrases.map(
        ({ text }) => `State ${code(text)} with the true values in place of the braces, and never with others.`,
      ),
  });
}

function lookUp(
  phrase: StatedPhrase,
  scope: Scope,
): { section: Section; decimal: DecimalMark; expectations: Expectation[]; occurrences: StatementMatch[] } {
  const decimal = decimalIn(scope.file, phrase.decimal);
  const section = proseOf(scope);
  const expectations = phrase.expressions.map((expression) => expectationOf(expression, scope));
  const statement: Statement = { words: phrase.words, values: expectations.map(({ data }) => data) };
  return { section, decimal, expectations, occurrences: findStatements(statement, section, decimal) };
}

function expectationOf(expression: Expression, scope: Scope): Expectation {
  const trace = new Trace(scope);
  const value = evaluateExpression(expression, scope, trace);
  const { data } = value;
  if (data === null || !isScalar(data) || String(data).trim() === '') {
    const { message, blame } = wrongType(value, expression.text, 'a number or a text to state');
    throw new Unevaluable(message, blame, expression.text);
  }
  return {
    data: isExact(data) ? data : String(data).trim(),
    trace,
    source: () => describeSource(expression, value, trace),
  };
}

function describeSource(expression: Expression, value: Value, trace: Trace): string {
  const { place } = value;
  if (place && isField(value)) return `from ${place.name} in ${fileAndLine(place.origin, place.span)}`;
  const inputs = trace.describe(expression.text);
  return `from \`${formulaOf(expression)}\`${inputs ? ` with ${inputs}` : ''}`;
}

function sentenceOf({ words }: StatedPhrase, expectations: readonly Expectation[], decimal: DecimalMark): string {
  const write = (data: string | Exact = ''): string => {
    if (!isExact(data)) return escapeControls(data);
    const isEndless = decimalPlaces(toFraction(data)) === undefined;
    return formatDecimal(isEndless ? round(data, compare(absolute(data), 1) < 0 ? 4 : 2, 'half-up') : data).replace(
      '.',
      decimal,
    );
  };
  return words.map((fixed, index) => fixed + write(expectations[index]?.data)).join('');
}

/** Gives no edit for a bound such as "over 200", or for a value that rounds to zero. */
function editFigure(section: Section, figure: StatedFigure, right: Exact, decimal: DecimalMark): Edit | undefined {
  const rounded = roundedLike(figure, right);
  if (figure.text.includes('¢') || hasStruckText(section.prose, figure)) return undefined;
  if (figure.hedge === 'over' || figure.hedge === 'under' || (rounded === 0 && right !== 0)) return undefined;
  // In "fell 3.5%", the words carry the sign.
  if (compare(right, 0) < 0 && agrees(figure, absolute(right))) return undefined;
  // The data may be a fraction where the prose has a percentage, or be in millions already.
  const [size, written] = [absolute(right), absolute(figure.value)];
  const isFarOff = compare(multiply(size, FAR_OFF), written) < 0 || compare(multiply(written, FAR_OFF), size) < 0;
  if ((figure.isPercent || figure.scale > 0) && isFarOff) return undefined;
  const text = restyle(figure, rounded, decimal);
  return text === undefined ? undefined : editProse(section.prose, figure, text);
}

/** Inserts the phrase again, with wrong values. */
function wrongValueMutants({ words, ...phrase }: StatedPhrase, scope: Scope, mutators: Mutators): Mutant[] {
  const wrong = phrase.expressions.map((each) =>
    isExact(expectationOf(each, scope).data) ? '7391846205' : mutators.JUNK,
  );
  const sentence = words.map((fixed, index) => fixed + (wrong[index] ?? '')).join('');
  const spellings = new Set([sentence, sentence.replace(/[!-/:-@[-`{-~]/g, '\\$&')]);
  return Array.from(spellings, (spelling) => mutators.insertParagraph(proseOf(scope), spelling));
}
