// Which files the rules of an entry could read. The hook reruns the entry when such a file changes.

import { type CallNode, descendantsOf, type Expression, type Node, nodesOf, unwrapped } from '../expressions/syntax.js';
import { literalGlob } from '../util/glob.js';
import type { Block } from './contract.js';

/**
 * Globs that cover all that the block reads, from its own folder or, after a slash, from the root.
 * A glob that ends in a slash names folders, in which only the presence of files matters.
 * `starts` are the folders in which the block may run, each as a prefix of a glob.
 */
export function readsOf(block: Block, starts: readonly string[] = ['']): string[] {
  const { when, each, where, expressions, directives, blocks } = block;
  // Under an `each` over files, paths start beside each of those files.
  const walked = (each ? nodesOf(each) : []).filter(readsFiles).map(foldersEnteredBy);
  const inner = [...starts, ...relativeTo(starts, walked)];
  return [
    ...new Set([
      ...relativeTo(starts, globsIn([when && 'expression' in when ? when.expression : undefined, each])),
      ...relativeTo(inner, [...globsIn([where, ...expressions]), ...directives.flatMap(({ reads }) => reads)]),
      ...blocks.flatMap((nested) => readsOf(nested, inner)),
    ]),
  ];
}

function relativeTo(starts: readonly string[], globs: readonly string[]): string[] {
  return globs.flatMap((glob) => (glob.startsWith('/') ? glob : starts.map((start) => start + glob)));
}

function readsFiles(node: Node): node is CallNode {
  return node.kind === 'call' && node.builtin.alsoReads === 'folder';
}

function globsIn(expressions: readonly (Expression | undefined)[]): string[] {
  return expressions.flatMap((each) => (each ? descendantsOf(each.node).filter(readsFiles).map(globOf) : []));
}

function foldersEnteredBy(call: CallNode): string {
  const glob = globOf(call).replace(/\/+$/, '');
  if (/[{(][^})]*\//.test(glob)) return '/**/';
  return call.name === 'folders' || glob.endsWith('**') ? `${glob}/` : glob.replace(/[^/]*$/, '');
}

function globOf({ name, args: [path] }: CallNode): string {
  const { text, isWhole } = fixedStartOf(path);
  const isGlob = name === 'files' || name === 'folders';
  const [, climb = '', rest = ''] = /^((?:\.{0,2}\/)*)(.*)$/s.exec(isWhole ? text : text.replace(/[^/]*$/, '')) ?? [];
  const below = name === 'exists' ? '**/' : '**';
  // A path with no fixed start may lead anywhere, and a path with `..` may start in any folder.
  if (text === '' || rest.includes('..')) return `/${below}`;
  const start = climb.includes('..') ? '/**/' : climb.startsWith('/') ? '/' : '';
  return start + (isGlob ? rest : literalGlob(rest)) + (isWhole ? '' : below);
}

/** The text that a value is sure to start with. */
function fixedStartOf(wrapped: Node | undefined): { text: string; isWhole: boolean } {
  const node = wrapped && unwrapped(wrapped);
  if ((node?.kind === 'literal' || node?.kind === 'constant') && typeof node.value.data === 'string')
    return { text: node.value.data, isWhole: true };
  if (node?.kind !== 'binary' || node.operator !== '+') return { text: '', isWhole: false };
  const left = fixedStartOf(node.left);
  const right = left.isWhole ? fixedStartOf(node.right) : { text: '', isWhole: false };
  return { text: left.text + right.text, isWhole: right.isWhole };
}
