import { LimitError } from '../util/errors.js';
import { Parser } from './parser.js';
import { markReusable } from './reuse.js';
import type { Expression, Names } from './syntax.js';

/** Every mistake found in one expression. */
export class ExpressionError extends Error {
  constructor(readonly mistakes: readonly string[]) {
    super(mistakes.join('; '));
  }
}

/** Literal text, with the expressions between braces in it. */
export type Template = readonly (string | Expression)[];

export function compileExpression(source: string, names: Names): Expression {
  return compileUntil('', new Parser(source, names), names);
}

/** In a template, `{{` and `}}` stand for literal braces. */
export function compileTemplate(source: string, names: Names): Template {
  const parts: (string | Expression)[] = [];
  const literal = /(?:[^{]|\{\{)*/y;
  for (;;) {
    const text = literal.exec(source)?.[0] ?? '';
    parts.push(text.replace(/([{}])\1/g, '$1'));
    if (literal.lastIndex === source.length) return parts;
    const parser = new Parser(source, names, literal.lastIndex + 1);
    parts.push(compileUntil('}', parser, names));
    literal.lastIndex = parser.scanner.token.start + 1;
  }
}

function compileUntil(closer: string, parser: Parser, { usage }: Names): Expression {
  const { scanner, mistakes } = parser;
  try {
    const { start } = scanner.token;
    const node = parser.expression();
    if (!scanner.is(closer)) throw scanner.unexpected(closer ? `"${closer}"` : 'an operator');
    if (mistakes.length === 0) {
      const expression = { text: scanner.textFrom(start).replace(/\s*\n\s*/g, ' '), node: markReusable(node) };
      usage.expressions?.push(expression);
      return expression;
    }
  } catch (error) {
    if (error instanceof RangeError) mistakes.push('it is too long; split it with let');
    else if (error instanceof SyntaxError || error instanceof LimitError) mistakes.push(error.message);
    else throw error;
  }
  throw new ExpressionError(mistakes);
}
