import { Value } from '../model/value.js';
import { plural } from '../model/wording.js';
import { nearestName } from '../util/nearest.js';
import type { Builtin } from './functions/builtin.js';
import { BUILTINS } from './functions/index.js';
import { type CallNode, isRegex, type Node } from './syntax.js';

type WrittenCall = Pick<CallNode, 'name' | 'args' | 'isOptional' | 'text' | 'decimal'>;

const FROM_JAVASCRIPT: ReadonlyMap<string, string> = new Map([
  ['toLowerCase', 'lower'],
  ['toUpperCase', 'upper'],
  ['replaceAll', 'replace'],
  ['contains', 'includes'],
  ['test', 'matches'],
  ['toFixed', 'round'],
  ['count', 'length'],
  ['unique', 'distinct'],
]);

/** Builds the node for a call, and adds to `mistakes` whatever is wrong regardless of the data. */
export function buildCall(call: WrittenCall, mistakes: string[]): Node {
  const { name, args, text } = call;
  const builtin = BUILTINS.get(name);
  if (builtin) {
    const mistake =
      checkReceiver(call) ??
      checkArity(call, builtin) ??
      checkLambdas(call, builtin) ??
      checkRegexes(call, builtin) ??
      checkLiterals(call, builtin);
    if (mistake) mistakes.push(mistake);
    return { kind: 'call', ...call, builtin };
  }
  const [operand] = args;
  if (name !== 'has') mistakes.push(unknownFunction(name));
  else if (!operand || args.length > 1) mistakes.push(`has takes 1 argument, not ${args.length}`);
  else if (!['path', 'call', 'special', 'parameter', 'let', 'constant'].includes(operand.kind)) {
    mistakes.push(`has takes a path without quotes, as in has(a.b), not ${operand.text}`);
  } else return { kind: 'has', operand, text };
  return { kind: 'literal', value: new Value(null), text };
}

function unknownFunction(name: string): string {
  const near = FROM_JAVASCRIPT.get(name) ?? nearestName(name, [...BUILTINS.keys(), 'has']);
  return `unknown function "${name}"; ${near ? `did you mean "${near}"?` : `the functions are has, ${[...BUILTINS.keys()].join(', ')}`}`;
}

function checkReceiver({ name, args: [first], text }: WrittenCall): string | undefined {
  const isOnNamespace =
    first?.kind === 'path' && /^(?:Math|Object)$/.test(first.text) && text.startsWith(`${first.text}.`);
  return isOnNamespace ? `there is no ${first.text} here; write ${name}(…) alone` : undefined;
}

function checkArity({ name, args }: WrittenCall, { takes: [least, most] }: Builtin): string | undefined {
  if (args.length >= least && args.length <= most) return undefined;
  const range =
    most === Number.POSITIVE_INFINITY ? `at least ${plural(least, 'argument')}` : `${least} to ${most} arguments`;
  return `${name} takes ${least === most ? plural(least, 'argument') : range}, not ${args.length}`;
}

function checkLambdas({ name, args }: WrittenCall, { takesLambda }: Builtin): string | undefined {
  const wrong = args.find((arg, index) => (arg.kind === 'lambda') !== (takesLambda === true && index === 1));
  if (!wrong) return undefined;
  return wrong.kind === 'lambda'
    ? `${name} takes no function there, but got ${wrong.text}`
    : `${name} takes a function such as x => x.amount, not ${wrong.text}`;
}

function checkRegexes({ name, args }: WrittenCall, { takesRegex }: Builtin): string | undefined {
  const allowed = takesRegex ? Math.min(1, args.length - 1) : -1;
  const wrong = args.find((arg, index) => isRegex(arg) && index !== allowed);
  return wrong && `${name} takes no regex there; to test for one, write text.matches(${wrong.text})`;
}

function checkLiterals({ name, args }: WrittenCall, builtin: Builtin): string | undefined {
  try {
    builtin.checkLiterals?.(
      args.map((arg) => (arg.kind === 'literal' || arg.kind === 'constant' ? arg.value : undefined)),
    );
    return undefined;
  } catch (error) {
    if (error instanceof SyntaxError) return `${name}: ${error.message}`;
    throw error;
  }
}
