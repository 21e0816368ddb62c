import { resolvePath } from '../files/paths.js';
import type { Reads } from '../model/reads.js';
import { SkipRule } from '../model/skip.js';
import type { Value } from '../model/value.js';
import { type CachedResult, type Evaluate, type Frame, folderOfScope, type LetFrame, type Scope } from './scope.js';
import type { Binding, Dependency, Expression, Node, ReusedNode } from './syntax.js';
import { Trace } from './trace.js';
import { Unevaluable } from './unevaluable.js';

/** Failures are cached too, since they can take as long to reach as a result. */
function evaluateForCache(
  node: Node,
  frame: Frame,
  soft: boolean,
  inputs: unknown[],
  evaluate: Evaluate,
): CachedResult {
  const trace = new Trace(frame.scope);
  const { environment } = frame.scope;
  const outerReads = environment.reads;
  const time = environment.corrections.clock;
  const reads: Reads = [];
  const { scope, parameters, isQuiet } = frame;
  environment.reads = reads;
  try {
    return { trace, inputs, time, reads, result: evaluate(node, { scope, trace, parameters, isQuiet }, soft) };
  } catch (error) {
    if (error instanceof Unevaluable || error instanceof SkipRule) return { trace, inputs, time, reads, result: error };
    throw error;
  } finally {
    environment.reads = outerReads;
  }
}

function recall({ result, trace, reads }: CachedResult, frame: Frame, withShown: boolean): Value {
  frame.trace.include(trace, withShown);
  const { environment } = frame.scope;
  if (reads.length > 0 && environment.reads.at(-1) !== reads) environment.reads.push(reads);
  if (result instanceof Error) throw result;
  return result;
}

export function letFrameOf({ lets }: Scope, { owner }: Binding): LetFrame {
  let frame = lets;
  while (frame && frame.owner !== owner) frame = frame.outer;
  return frame as LetFrame;
}

/** Evaluates a `let` once on its block's record. `withShown` adds the values read to the message. */
export function evaluateLet(
  binding: Binding,
  frame: Frame,
  soft: boolean,
  evaluate: Evaluate,
  withShown = false,
): Value {
  const { values, scope } = letFrameOf(frame.scope, binding);
  const { node } = binding.expression as Expression;
  const ownFrame = (): Frame => ({ scope: scope(), trace: frame.trace, parameters: [], isQuiet: false });
  let known = values.get(binding);
  if (!known || frame.scope.environment.corrections.mayHaveChanged(node, known.time, known.trace.sawWholeValue)) {
    known = evaluateForCache(node, ownFrame(), false, [], evaluate);
    values.set(binding, known);
  }
  // For a `let` name x, `has(x)` and `??` treat x like the path that defines x.
  if (soft && known.result instanceof Unevaluable) return evaluate(node, ownFrame(), true);
  return recall(known, frame, withShown);
}

/** What the dependencies stand for now. A cached result holds as long as these stay the same. */
export function currentInputs(
  dependencies: readonly Dependency[],
  scope: Scope,
  parameters: readonly Value[],
): unknown[] {
  return inputsFor(dependencies).map((input) => currentInput(input, scope, parameters));
}

function currentInput({ dependency, within }: Input, from: Scope, parameters: readonly Value[]): unknown {
  if (typeof dependency === 'number') return parameters[dependency];
  const scope = within ? letFrameOf(from, within).scope() : from;
  if (dependency === 'record') return scope;
  if (dependency === 'parent') return scope.parent;
  if (dependency === 'file') return scope.file;
  if ('filePath' in dependency) return resolvePath(folderOfScope(scope), dependency.filePath) ?? scope.file;
  return letFrameOf(scope, dependency);
}

/** `within` is the `let` in whose scope the dependency is resolved. */
interface Input {
  readonly dependency: Dependency;
  readonly within?: Binding | undefined;
}

const knownInputs = new WeakMap<readonly Dependency[], readonly Input[]>();

/** Replaces a `let` by its dependencies where possible: `all: $root` is bound per record, but changes per file. */
function inputsFor(dependencies: readonly Dependency[]): readonly Input[] {
  const known = knownInputs.get(dependencies);
  if (known) return known;
  const inputs: Input[] = [];
  const followed = new Set<Binding>();
  const add = (dependency: Dependency, within?: Binding): void => {
    const isLet = typeof dependency === 'object' && 'owner' in dependency;
    const inner = isLet ? dependenciesOfLet(dependency) : undefined;
    if (!isLet || !inner) inputs.push({ dependency, within });
    else if (!followed.has(dependency)) {
      followed.add(dependency);
      for (const each of inner) add(each, dependency);
    }
  };
  for (const dependency of dependencies) add(dependency);
  knownInputs.set(dependencies, inputs);
  return inputs;
}

/** Undefined if the `let` reads its record. */
function dependenciesOfLet({ expression }: Binding): readonly Dependency[] | undefined {
  const { node } = expression as Expression;
  if (node.kind === 'reused') return node.dependencies;
  return node.kind === 'let' ? [node.binding] : node.kind === 'literal' ? [] : undefined;
}

export function evaluateReused(
  { node, dependencies }: ReusedNode,
  frame: Frame,
  soft: boolean,
  evaluate: Evaluate,
): Value {
  const { remembered, corrections } = frame.scope.environment;
  const inputs = [soft, ...currentInputs(dependencies, frame.scope, frame.parameters)];
  let known = remembered.get(node);
  if (
    !known?.inputs.every((input, index) => input === inputs[index]) ||
    corrections.mayHaveChanged(node, known.time, known.trace.sawWholeValue)
  ) {
    known = evaluateForCache(node, frame, soft, inputs, evaluate);
    remembered.set(node, known);
  }
  return recall(known, frame, true);
}
