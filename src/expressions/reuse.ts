import { type CallNode, childrenOf, type Dependency, mapChildren, type Node, type SpecialName } from './syntax.js';

// Under `each`, `id in $root.tasks[].id` would build its list once for every element. This pass finds the parts
// that change less often than what surrounds them, so that the work stays linear however the rule is written.

/** Change rates: never or with the folder, with the file, with each record, with each lambda call. */
const RUN = 0;
const FILE = 1;
const RECORD = 2;
const PARAMETER = 3;

const SPECIAL_DEPENDENCIES: Readonly<Record<SpecialName, readonly Dependency[]>> = {
  $: ['record'],
  $index: ['record'],
  $key: ['record'],
  $prev: ['record'],
  $next: ['record'],
  $before: ['record'],
  $parent: ['parent'],
  $root: ['file'],
  $file: ['file'],
  $body: ['file'],
  $today: [],
  $prompt: [],
  $vars: [],
  $calls: [],
  $seen: [],
  $tool: ['record'],
  $shell: ['record'],
};

const CHEAP: ReadonlySet<Node['kind']> = new Set(['literal', 'parameter', 'let']);
/** Worth caching when read as a whole, but not as the base of a path. */
const CHEAP_AS_BASE: ReadonlySet<Node['kind']> = new Set(['constant', 'special']);

function changeRateOf(dependency: Dependency): number {
  if (typeof dependency === 'number') return PARAMETER + (dependency >> 1);
  if (dependency === 'record') return RECORD;
  return typeof dependency === 'object' && 'filePath' in dependency ? RUN : FILE;
}

function callDependencies({ builtin, args }: CallNode): Dependency[] {
  const [first] = args;
  if (builtin.alsoReads === 'record') return args.length === 1 ? ['record'] : [];
  if (builtin.alsoReads !== 'folder') return [];
  return first?.kind === 'literal' && typeof first.value.data === 'string'
    ? [{ filePath: first.value.data }]
    : ['file'];
}

function ownDependencies(node: Node): readonly Dependency[] {
  if (node.kind === 'special') return SPECIAL_DEPENDENCIES[node.name];
  if (node.kind === 'parameter') return [node.slot];
  if (node.kind === 'let') return [node.binding];
  return node.kind === 'call' ? callDependencies(node) : [];
}

export function markReusable(root: Node): Node {
  const known = new Map<Node, readonly Dependency[]>();

  function dependenciesOf(node: Node): readonly Dependency[] {
    const found = known.get(node) ?? [
      ...new Set([...ownDependencies(node), ...childrenOf(node).flatMap(dependenciesOf)]),
    ];
    const free = node.kind === 'lambda' ? found.filter((each) => typeof each !== 'number' || each < node.slot) : found;
    known.set(node, free);
    return free;
  }

  function mark(node: Node, outerRate: number): Node {
    if (node.kind === 'lambda') return mapChildren(node, (body) => mark(body, changeRateOf(node.slot)));
    if (CHEAP.has(node.kind)) return node;
    const dependencies = dependenciesOf(node);
    const rate = Math.max(RUN, ...dependencies.map(changeRateOf));
    const isBase = (child: Node): boolean => node.kind === 'path' && child === node.base;
    // `evaluateItems` evaluates the items of such a node one by one, so each item needs its own cache.
    const isSpelledOut =
      node.kind === 'list' || node.kind === 'object' || (node.kind === 'call' && node.name === 'flat');
    const marked = mapChildren(node, (child) =>
      isBase(child) && CHEAP_AS_BASE.has(child.kind) ? child : mark(child, isSpelledOut ? outerRate : rate),
    );
    return rate < outerRate ? { kind: 'reused', node: marked, dependencies, text: node.text } : marked;
  }

  return mark(root, RECORD);
}
