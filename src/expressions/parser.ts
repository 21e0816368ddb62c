import { EVERY_ELEMENT, EVERY_VALUE, type Step } from '../model/path.js';
import { Value } from '../model/value.js';
import { parseDecimal } from '../numbers/decimal.js';
import { suggestName } from '../util/nearest.js';
import { buildCall } from './calls.js';
import { Scanner } from './scanner.js';
import {
  type BinaryOperator,
  isRegex,
  type Names,
  type Node,
  RegexValue,
  SPECIAL_NAMES,
  TOOL_NAMES,
} from './syntax.js';

const PRECEDENCE: ReadonlyMap<string, number> = new Map(
  [
    ['??'],
    ['||'],
    ['&&'],
    ['==', '!=', '===', '!=='],
    ['<', '<=', '>', '>=', 'in'],
    ['+', '-'],
    ['*', '/', '%'],
  ].flatMap((operators, index) => operators.map((operator) => [operator, index + 1] as const)),
);
const KEYWORDS: ReadonlyMap<string, boolean | null> = new Map([
  ['true', true],
  ['false', false],
  ['null', null],
]);
const RECORD: Node = { kind: 'special', name: '$', text: '$' };
const MAX_NESTING = 100;
// `[].amount` and `["x.y"].z` are paths from the record; `[]`, `[].length` and `["a"].map(…)` are lists.
const BRACKET_PATH = /\[(?:"(?:[^"\\]|\\.)*"|'[^']*')?\](?:\[\]|\??\.(?!length\b|[\w$]+\s*\())/y;

export function isKeyword(name: string): boolean {
  return KEYWORDS.has(name) || name === 'in';
}

/** A recursive descent parser. Throws a SyntaxError where parsing cannot go on, and collects all other mistakes. */
export class Parser {
  readonly scanner: Scanner;
  readonly mistakes: string[] = [];
  /** Two slots for each enclosing lambda: its value and its index. */
  private readonly parameters: (string | undefined)[] = [];
  private readonly parenthesized = new Set<Node>();
  private nesting = 0;

  constructor(
    source: string,
    private readonly names: Names,
    start = 0,
  ) {
    this.scanner = new Scanner(source, start);
  }

  expression(): Node {
    const { scanner } = this;
    const { start } = scanner.token;
    const test = this.binary(1);
    if (!scanner.accept('?')) return test;
    const ifTrue = this.expression();
    scanner.expect(':');
    const ifFalse = this.expression();
    return { kind: 'choice', test, ifTrue, ifFalse, text: scanner.textFrom(start) };
  }

  private binary(minPrecedence: number): Node {
    const { scanner } = this;
    const { start } = scanner.token;
    let left = this.unary();
    for (;;) {
      const precedence = PRECEDENCE.get(scanner.token.text) ?? 0;
      if (precedence < minPrecedence) return left;
      const operator = scanner.next().text.slice(0, 2) as BinaryOperator;
      const right = this.binary(precedence + 1);
      if (operator === '??' && (this.isBareLogic(left) || this.isBareLogic(right))) {
        this.mistakes.push('?? cannot be mixed with && or || without parentheses');
      }
      if (operator !== '??' && (isRegex(left) || isRegex(right)))
        this.mistakes.push(`${operator} takes no regex; use matches`);
      left = { kind: 'binary', operator, left, right, text: scanner.textFrom(start) };
    }
  }

  private isBareLogic(node: Node): boolean {
    return (
      node.kind === 'binary' && (node.operator === '&&' || node.operator === '||') && !this.parenthesized.has(node)
    );
  }

  private unary(): Node {
    if (++this.nesting > MAX_NESTING) throw new SyntaxError(`it nests more than ${MAX_NESTING} levels deep`);
    const node = this.scanner.is('!') || this.scanner.is('-') ? this.prefixed() : this.power();
    this.nesting--;
    return node;
  }

  private prefixed(): Node {
    const { start, text: sign } = this.scanner.next();
    const operand = this.unary();
    if (operand.kind === 'binary' && !this.parenthesized.has(operand)) {
      this.mistakes.push(`${sign} before ** is ambiguous; write (${sign}a) ** b or ${sign}(a ** b)`);
    }
    return { kind: sign === '!' ? 'not' : 'negate', operand, text: this.scanner.textFrom(start) };
  }

  private power(): Node {
    const { start } = this.scanner.token;
    const left = this.chain();
    if (!this.scanner.accept('**')) return left;
    return { kind: 'binary', operator: '**', left, right: this.unary(), text: this.scanner.textFrom(start) };
  }

  /** A value with the fields, wildcards, indexes and method calls that follow it. */
  private chain(): Node {
    const { scanner } = this;
    const { start } = scanner.token;
    let [base, steps] = this.head();
    let softFrom = Number.POSITIVE_INFINITY;
    const pathSoFar = (text: string): Node => (steps.length > 0 ? { kind: 'path', base, steps, softFrom, text } : base);
    for (;;) {
      const text = scanner.textFrom(start);
      const isOptional = scanner.accept('?.');
      // `lines[]?.tax` forgives an element without `tax`, but not a record without `lines`.
      if (isOptional)
        softFrom = Math.min(
          softFrom,
          steps.findLastIndex((step) => typeof step === 'symbol'),
        );
      if (scanner.is('[')) steps.push(this.bracket());
      else if (!isOptional && !scanner.accept('.')) return pathSoFar(text);
      else if (scanner.accept('*')) steps.push(EVERY_VALUE);
      else {
        const name = this.fieldName();
        if (scanner.is('(')) {
          base = this.call(name, [pathSoFar(text)], start, softFrom < 0);
          steps = [];
          if (softFrom >= 0) softFrom = Number.POSITIVE_INFINITY;
        } else steps.push(name);
      }
    }
  }

  private fieldName(): string {
    if (this.scanner.token.type !== 'name') throw this.scanner.unexpected('the name of a field');
    return this.scanner.next().text;
  }

  private bracket(): Step | Node {
    this.scanner.expect('[');
    if (this.scanner.accept(']')) return EVERY_ELEMENT;
    const index = this.expression();
    this.scanner.expect(']');
    return index.kind === 'literal' && typeof index.value.data === 'string' ? index.value.data : index;
  }

  /** The base of a chain, and the steps that the base implies: a bare name is a field of the record. */
  private head(): [Node, (Step | Node)[]] {
    const { scanner } = this;
    if (scanner.accept('*')) return [RECORD, [EVERY_VALUE]];
    if (scanner.looksLike(BRACKET_PATH)) return [RECORD, [this.bracket()]];
    if (scanner.token.type !== 'name' || isKeyword(scanner.token.text)) return [this.primary(), []];
    const { start, text: name } = scanner.next();
    if (scanner.is('(')) return [this.call(name, [], start, false), []];
    const named = this.resolve(name);
    return named ? [named, []] : [RECORD, [name]];
  }

  /** Undefined for a field of the record. */
  private resolve(text: string): Node | undefined {
    const slot = this.parameters.lastIndexOf(text);
    if (slot >= 0) return { kind: 'parameter', slot, text };
    const binding = this.names.lets.get(text);
    if (binding) return { kind: 'let', binding, text };
    const value = this.names.constants.get(text);
    if (value) return { kind: 'constant', value, text };
    if (!text.startsWith('$')) return undefined;
    const known = [...SPECIAL_NAMES, ...(this.names.hasTool ? TOOL_NAMES : [])];
    const name = known.find((special) => special === text);
    if (!name) this.mistakes.push(`unknown name "${text}" (such a field is $["${text}"]); ${suggestName(text, known)}`);
    if (name === '$parent') this.names.usage.parents++;
    if (name === '$before') this.names.usage.befores++;
    return { kind: 'special', name: name ?? '$', text };
  }

  private primary(): Node {
    const { scanner } = this;
    const { start } = scanner.token;
    if (scanner.accept('(')) {
      const inner = this.expression();
      scanner.expect(')');
      this.parenthesized.add(inner);
      return inner;
    }
    if (scanner.accept('['))
      return { kind: 'list', items: this.listUntil(']', () => this.expression()), text: scanner.textFrom(start) };
    if (scanner.accept('{')) return this.object(start);
    return { kind: 'literal', value: this.literal(), text: scanner.textFrom(start) };
  }

  private literal(): Value {
    const { scanner } = this;
    if (scanner.token.type === 'number') return new Value(parseDecimal(scanner.next().text.replaceAll('_', '')));
    if (scanner.token.type === 'text') return new Value(scanner.takeText());
    if (scanner.is('/')) return new RegexValue(scanner.takeRegex());
    const keyword = KEYWORDS.get(scanner.token.text);
    if (keyword === undefined) throw scanner.unexpected('a value');
    scanner.next();
    return new Value(keyword);
  }

  private object(start: number): Node {
    const { scanner } = this;
    const keys: string[] = [];
    const items = this.listUntil('}', (): Node => {
      const { type } = scanner.token;
      if (type === 'symbol' || type === 'end') throw scanner.unexpected('a key');
      const key = type === 'text' ? scanner.takeText() : scanner.next().text;
      if (keys.includes(key)) this.mistakes.push(`the key "${key}" comes twice`);
      keys.push(key);
      if (scanner.accept(':')) return this.expression();
      if (type !== 'name') throw scanner.unexpected('":"');
      return (
        this.resolve(key) ?? { kind: 'path', base: RECORD, steps: [key], softFrom: Number.POSITIVE_INFINITY, text: key }
      );
    });
    return { kind: 'object', keys, items, text: scanner.textFrom(start) };
  }

  private call(name: string, receiver: readonly Node[], start: number, isOptional: boolean): Node {
    this.scanner.expect('(');
    const args = [
      ...receiver,
      ...this.listUntil(')', () => (this.scanner.isAtLambda ? this.lambda() : this.expression())),
    ];
    return buildCall(
      { name, args, isOptional, decimal: this.names.decimal, text: this.scanner.textFrom(start) },
      this.mistakes,
    );
  }

  private lambda(): Node {
    const { scanner, parameters } = this;
    const { start } = scanner.token;
    const names = scanner.accept('(') ? this.listUntil(')', () => this.fieldName()) : [this.fieldName()];
    if (names.length > 2) this.mistakes.push('a function takes at most two parameters: (x, i) => …');
    scanner.expect('=>');
    const slot = parameters.push(names[0], names[1]) - 2;
    const body = this.expression();
    parameters.length = slot;
    return { kind: 'lambda', slot, body, text: scanner.textFrom(start) };
  }

  /** Items with commas between them, up to and including `closer`. */
  private listUntil<Item>(closer: string, item: () => Item): Item[] {
    const items: Item[] = [];
    while (!this.scanner.accept(closer)) {
      items.push(item());
      if (!this.scanner.is(closer) && !this.scanner.accept(',')) throw this.scanner.unexpected(`"," or "${closer}"`);
    }
    return items;
  }
}
