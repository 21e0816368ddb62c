import { EVERY_VALUE } from '../model/path.js';
import { descendantsOf, isNode, type Node } from './syntax.js';

/** Which fields an expression might read, as far as its text tells. */
export interface Footprint {
  readonly keys: readonly string[];
  /** It reads fields that it does not name, as `a.*` and `a[key]` do. */
  readonly isOpen: boolean;
}

/** Includes the expressions behind its `let` names. `known` caches the footprints worked out so far. */
export function footprintOf(root: Node, known: Map<Node, Footprint>): Footprint {
  const earlier = known.get(root);
  if (earlier) return earlier;
  const nodes = descendantsOf(root);
  const ofLets = nodes.flatMap((node) =>
    node.kind === 'let' && node.binding.expression ? [footprintOf(node.binding.expression.node, known)] : [],
  );
  const named = nodes.flatMap((node) =>
    node.kind === 'path' ? node.steps.filter((step) => typeof step === 'string') : [],
  );
  const footprint = {
    keys: [...new Set([...named, ...ofLets.flatMap(({ keys }) => keys)])],
    isOpen: nodes.some(readsUnnamedFields) || ofLets.some(({ isOpen }) => isOpen),
  };
  known.set(root, footprint);
  return footprint;
}

function readsUnnamedFields(node: Node): boolean {
  if (node.kind === 'call') return node.builtin.readsWholeValues === true;
  const last = node.kind === 'path' ? node.steps.at(-1) : undefined;
  return last !== undefined && (last === EVERY_VALUE || (isNode(last) && last.kind !== 'literal'));
}
