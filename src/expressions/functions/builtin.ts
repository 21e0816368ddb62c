import type { Data } from '../../model/data.js';
import { CalculatedValue, DerivedValue, ListValue, Value } from '../../model/value.js';
import { toDouble } from '../../numbers/decimal.js';
import { type Exact, isInteger } from '../../numbers/exact.js';
import type { Evaluate, Frame } from '../scope.js';
import { type CallNode, type Node, RegexValue, type Signature } from '../syntax.js';
import { displayName, expectType, lastPlace, Unevaluable, wrongType } from '../unevaluable.js';

export interface Builtin extends Signature {
  /** Throws a SyntaxError at load for an argument that can never work. Arguments from data are undefined. */
  checkLiterals?(values: readonly (Value | undefined)[]): void;
  run(call: BuiltinCall): Value;
}

export type Builtins = Readonly<Record<string, Builtin>>;

/** The evaluated arguments of one call. Each accessor throws Unevaluable for a value of the wrong type. */
export class BuiltinCall {
  constructor(
    readonly node: CallNode,
    readonly values: readonly Value[],
    readonly frame: Frame,
    /** An absent section or file gives null. */
    readonly soft: boolean,
    private readonly evaluate: Evaluate,
  ) {}

  value(index: number): Value {
    return this.values[index] as Value;
  }

  isGiven(index: number): boolean {
    return index < this.node.args.length;
  }

  /** The argument's text in the expression. */
  source(index: number): string {
    return this.node.args[index]?.text ?? '';
  }

  name(index: number): string {
    return displayName(this.value(index), this.source(index));
  }

  text(index: number): string {
    if (this.value(index) instanceof RegexValue)
      throw this.failure(index, `${this.node.name} takes no regex; use matches`);
    return expectType(this.value(index), 'string', this.source(index));
  }

  number(index: number): Exact {
    return expectType(this.value(index), 'number', this.source(index));
  }

  integer(index: number): number {
    const number = this.number(index);
    if (!isInteger(number)) throw this.wrongType(index, 'a whole number');
    return toDouble(number);
  }

  list(index: number): readonly Value[] {
    expectType(this.value(index), 'array', this.source(index));
    return this.value(index).members();
  }

  object(index: number): Value {
    expectType(this.value(index), 'object', this.source(index));
    return this.value(index);
  }

  /** The lambda, or a part of its body, as a function of an element and its index. */
  lambda(part?: Node, trace = this.frame.trace): (element: Value, index: number) => Value {
    const [, lambda] = this.node.args;
    if (lambda?.kind !== 'lambda') return (element) => element;
    const { scope, parameters } = this.frame;
    const frame = { scope, trace, parameters, isQuiet: true };
    return (element, index) => {
      scope.environment.memory.step();
      frame.parameters[lambda.slot] = element;
      frame.parameters[lambda.slot + 1] = new Value(index);
      return this.evaluate(part ?? lambda.body, frame);
    };
  }

  test(): (element: Value, index: number) => boolean {
    const lambda = this.lambda();
    return (element, index) => expectType(lambda(element, index), 'boolean', this.source(1));
  }

  wrongType(index: number, wanted: string): Unevaluable {
    return wrongType(this.value(index), this.source(index), wanted);
  }

  /** Blames an argument for the reason given. */
  failure(index: number, reason: string): Unevaluable {
    return new Unevaluable(reason, { place: this.value(index).place });
  }

  result(data: Data): Value {
    return new DerivedValue(data, lastPlace(this.values));
  }

  /** `operator` says how the errors of the operands would add up in doubles. */
  calculated(data: Exact, operator: '+' | '*', operands = this.values): Value {
    return new CalculatedValue(data, lastPlace(this.values), operator, operands);
  }

  /** The list takes the place of the first argument. The elements keep their own places. */
  listResult(elements: readonly Value[]): Value {
    this.frame.scope.environment.memory.step(elements.length);
    return new ListValue(elements, this.values[0]?.place);
  }
}
