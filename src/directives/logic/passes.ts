import { footprintOf, keysReadFromRoot } from '../../expressions/footprint.js';
import type { Expression } from '../../expressions/syntax.js';
import type { Path } from '../../model/path.js';

interface Formula {
  readonly path: Path;
  readonly expression: Expression;
}

/**
 * For each formula, the number of its pass over the rows. A formula that reads another's target through `$root` or
 * `$parent` runs a pass later, once that target is corrected on every row. Any other reader runs no earlier.
 */
export function passesOf(formulas: readonly Formula[]): number[] {
  const singlePass = formulas.map(() => 0);
  const fromRoot = formulas.map(({ expression }) => keysReadFromRoot(expression.node));
  if (fromRoot.every(({ length }) => length === 0)) return singlePass;
  const targets = formulas.map(({ path }) => String(path.findLast((step) => typeof step === 'string')));
  const reads = formulas.map(({ expression }) => footprintOf(expression.node, new Map()).keys);
  const earliest = (passes: readonly number[], reader: number): number =>
    targets.reduce((pass, target, writer) => {
      if (writer === reader || !reads[reader]?.includes(target)) return pass;
      return Math.max(pass, (passes[writer] as number) + Number(fromRoot[reader]?.includes(target)));
    }, 0);
  let passes = singlePass;
  for (let round = 0; round <= formulas.length; round++) {
    const next = passes.map((_, reader) => earliest(passes, reader));
    if (next.every((pass, index) => pass === passes[index])) return passes;
    passes = next;
  }
  // The formulas depend on each other in a cycle.
  return singlePass;
}
