import { EVERY_VALUE } from '../model/path.js';
import { childrenOf, descendantsOf, isNode, type Node } from './syntax.js';

/** Which fields an expression might read, as far as its text tells. */
export interface Footprint {
  readonly keys: readonly string[];
  /** The expression also reads fields without naming them, as `a.*` and `a[key]` do. */
  readonly isOpen: boolean;
}

/** Follows `let` names into their expressions. `known` caches the footprints worked out so far. */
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

/** The keys that an expression reads in the lists and records that it reaches from `$root` or `$parent`. */
export function keysReadFromRoot(node: Node): string[] {
  if (startsAtRoot(node)) return [...footprintOf(node, new Map()).keys];
  if (node.kind === 'let') return node.binding.expression ? keysReadFromRoot(node.binding.expression.node) : [];
  return childrenOf(node).flatMap(keysReadFromRoot);
}

function startsAtRoot(node: Node | undefined): boolean {
  if (node?.kind === 'reused') return startsAtRoot(node.node);
  if (node?.kind === 'path') return startsAtRoot(node.base);
  if (node?.kind === 'call') return startsAtRoot(node.args[0]);
  return node?.kind === 'let'
    ? startsAtRoot(node.binding.expression?.node)
    : node?.text === '$root' || node?.text === '$parent';
}
