import type { Path, Step } from '../model/path.js';
import { Value } from '../model/value.js';
import type { DecimalMark } from '../numbers/grammar.js';
import { showRegex } from '../util/regex.js';

/** The names that need a transcript. */
export const TRANSCRIPT_NAMES = ['$prompt', '$calls', '$seen'] as const;

export const SPECIAL_NAMES = [
  '$',
  '$root',
  '$parent',
  '$index',
  '$key',
  '$prev',
  '$next',
  '$file',
  '$body',
  '$today',
  '$before',
  '$vars',
  ...TRANSCRIPT_NAMES,
] as const;
/** The names that exist only in a rule on a tool's arguments. */
export const TOOL_NAMES = ['$tool', '$shell'] as const;
export type SpecialName = (typeof SPECIAL_NAMES)[number] | (typeof TOOL_NAMES)[number];

export type BinaryOperator =
  ('+' | '-' | '*' | '/' | '%' | '**') | ('==' | '!=' | '<' | '<=' | '>' | '>=' | 'in') | ('&&' | '||' | '??');

/** One name of a `let`. `expression` is set once all the names of the block are known. */
export interface Binding {
  readonly name: string;
  /** The same object for all the names of one block. */
  readonly owner: object;
  expression?: Expression;
}

/** What the value of a cached node depends on. A number is the slot of a lambda's parameter. */
export type Dependency = 'record' | 'parent' | 'file' | number | Binding | { readonly filePath: string };

export interface PathNode {
  readonly kind: 'path';
  readonly text: string;
  readonly base: Node;
  readonly steps: readonly (Step | Node)[];
  /** The first step at which `?.` forgives absence: -1 includes the base, and infinity means never. */
  readonly softFrom: number;
}

/** What the parser must know of a built-in function. */
export interface Signature {
  /** The least and the most arguments, counting the receiver of a method call. */
  readonly takes: readonly [number, number];
  /** The second argument is a lambda. */
  readonly takesLambda?: boolean;
  /** The second argument may be a regex. In a call with a single argument, that argument may be. */
  readonly takesRegex?: boolean;
  /** What the function reads besides its arguments. */
  readonly alsoReads?: 'record' | 'folder';
  /** The result depends on fields of the arguments that the expression does not name. */
  readonly readsWholeValues?: boolean;
}

export interface CallNode {
  readonly kind: 'call';
  readonly text: string;
  readonly name: string;
  readonly builtin: Signature;
  readonly args: readonly Node[];
  /** Called after a `?.`, so a null first argument gives null. */
  readonly isOptional: boolean;
  /** The decimal mark of the entry that the call is written in. */
  readonly decimal?: DecimalMark | undefined;
}

export interface BinaryNode {
  readonly kind: 'binary';
  readonly text: string;
  readonly operator: BinaryOperator;
  readonly left: Node;
  readonly right: Node;
}

/** A node that changes less often than its parent, and so is cached until a dependency changes. */
export interface ReusedNode {
  readonly kind: 'reused';
  readonly text: string;
  readonly node: Node;
  readonly dependencies: readonly Dependency[];
}

export type Node =
  | PathNode
  | CallNode
  | BinaryNode
  | ReusedNode
  | ({ readonly text: string } & (
      | { readonly kind: 'literal' | 'constant'; readonly value: Value }
      | { readonly kind: 'list'; readonly items: readonly Node[] }
      | { readonly kind: 'object'; readonly keys: readonly string[]; readonly items: readonly Node[] }
      | { readonly kind: 'special'; readonly name: SpecialName }
      | { readonly kind: 'parameter'; readonly slot: number }
      | { readonly kind: 'let'; readonly binding: Binding }
      | { readonly kind: 'lambda'; readonly slot: number; readonly body: Node }
      | { readonly kind: 'has' | 'not' | 'negate'; readonly operand: Node }
      | { readonly kind: 'choice'; readonly test: Node; readonly ifTrue: Node; readonly ifFalse: Node }
    ));

export interface Expression {
  readonly text: string;
  readonly node: Node;
}

/** What the rules compiled so far use beyond their record. Updated during compilation. */
export interface Usage {
  /** The number of uses of `$parent`. */
  parents: number;
  /** The number of uses of `$before`. */
  befores: number;
  /** Every expression compiled, in order. */
  expressions?: Expression[];
  /** The commands that `ran` asks for. */
  commands?: RequiredCommand[];
}

/** A command or a tool of `ran`, as written in the contract. */
export interface RequiredCommand {
  readonly command: string | undefined;
  readonly tool: string | undefined;
  readonly after: string | undefined;
  readonly readsOutput: boolean;
}

/** The names that the contract defines where an expression stands. */
export interface Names {
  readonly lets: ReadonlyMap<string, Binding>;
  readonly constants: ReadonlyMap<string, Value>;
  /** In a rule on a tool's arguments. */
  readonly hasTool?: boolean;
  readonly decimal?: DecimalMark | undefined;
  readonly usage: Usage;
}

export class RegexValue extends Value {
  constructor(readonly regex: RegExp) {
    super(showRegex(regex));
  }
}

export function isRegex(node: Node): boolean {
  return node.kind === 'literal' && node.value instanceof RegexValue;
}

export function isNode(step: Step | Node): step is Node {
  return typeof step === 'object';
}

export function unwrapped(node: Node): Node {
  return node.kind === 'reused' ? node.node : node;
}

/** A copy of the node with each direct child replaced. */
export function mapChildren(node: Node, replace: (child: Node) => Node): Node {
  switch (node.kind) {
    case 'path':
      return {
        ...node,
        base: replace(node.base),
        steps: node.steps.map((step) => (isNode(step) ? replace(step) : step)),
      };
    case 'call':
      return { ...node, args: node.args.map(replace) };
    case 'binary':
      return { ...node, left: replace(node.left), right: replace(node.right) };
    case 'reused':
      return { ...node, node: replace(node.node) };
    case 'list':
    case 'object':
      return { ...node, items: node.items.map(replace) };
    case 'lambda':
      return { ...node, body: replace(node.body) };
    case 'has':
    case 'not':
    case 'negate':
      return { ...node, operand: replace(node.operand) };
    case 'choice':
      return { ...node, test: replace(node.test), ifTrue: replace(node.ifTrue), ifFalse: replace(node.ifFalse) };
    default:
      return node;
  }
}

export function childrenOf(node: Node): Node[] {
  const children: Node[] = [];
  mapChildren(node, (child) => {
    children.push(child);
    return child;
  });
  return children;
}

/** The node and everything below it. */
export function descendantsOf(node: Node): Node[] {
  return [node, ...childrenOf(node).flatMap(descendantsOf)];
}

/** The nodes of an expression, following `let` names into their expressions. */
export function nodesOf({ node }: Expression): Node[] {
  const nodes = new Set(descendantsOf(node));
  for (const each of nodes) {
    if (each.kind === 'let' && each.binding.expression)
      for (const inner of descendantsOf(each.binding.expression.node)) nodes.add(inner);
  }
  return [...nodes];
}

export function readsTranscript(expression: Expression): boolean {
  return nodesOf(expression).some(
    (node) => node.kind === 'special' && TRANSCRIPT_NAMES.some((name) => name === node.name),
  );
}

/** The paths on the record that may be absent without a finding: under `has`, left of `??`, or with a `?.`. */
export function optionalPathsIn({ node: root }: Expression): Path[] {
  const optional = descendantsOf(root).flatMap((node) => {
    if (node.kind === 'has') return node.operand;
    if (node.kind === 'binary' && node.operator === '??') return node.left;
    return node.kind === 'path' && Number.isFinite(node.softFrom) ? node : [];
  });
  return optional.flatMap((node) => {
    const isOnRecord = node.kind === 'path' && node.base.kind === 'special' && node.base.name === '$';
    return isOnRecord && !node.steps.some(isNode) ? [node.steps as Path] : [];
  });
}

export function readsBefore(expression: Expression): boolean {
  return nodesOf(expression).some((node) => node.kind === 'special' && node.name === '$before');
}
