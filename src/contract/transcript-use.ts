// What a contract's rules read of the agent's work. The hook stores no more than that.

import {
  childrenOf,
  type Expression,
  type Node,
  type RequiredCommand,
  TRANSCRIPT_NAMES,
  unwrapped,
} from '../expressions/syntax.js';
import { EVERY_ELEMENT } from '../model/path.js';

export interface TranscriptUse {
  /** `$seen` is worked out from every prompt, and every call with its result. */
  readonly readsAll: boolean;
  readonly readsPrompt: boolean;
  /** Whether a rule reads the `input` of the calls in `$calls`. `readsOutput` is the same for `output`. */
  readonly readsInput: boolean;
  readonly readsOutput: boolean;
  readonly commands: readonly RequiredCommand[];
}

const ALL_FIELDS = ['input', 'output'];
/** Functions that return no call, and pass the calls only to their lambda. */
const TESTING_FUNCTIONS = ['some', 'every', 'map', 'length'];
/** Functions that return some of the calls. */
const PICKING_FUNCTIONS = ['filter', 'find', 'slice'];

/** Undefined if no rule needs a transcript. */
export function transcriptUseOf(
  expressions: readonly Expression[],
  commands: readonly RequiredCommand[],
): TranscriptUse | undefined {
  const names = new Set<string>();
  const fields = new Set<string>();

  /** Collects the names and fields read. True if the value holds whole calls. `slots` are the parameters that do. */
  function visit(wrapped: Node, slots: readonly number[]): boolean {
    const node = unwrapped(wrapped);
    if (node.kind === 'special') return names.add(node.name) && node.name === '$calls';
    if (node.kind === 'parameter') return slots.includes(node.slot);
    const [first, ...others] = childrenOf(node);
    const isOnCalls = first !== undefined && visit(first, slots);
    for (const other of others) {
      const inner = other.kind === 'lambda' && isOnCalls ? [...slots, other.slot] : slots;
      if (visit(other, inner)) addAllFields();
    }
    if (!isOnCalls || (node.kind === 'call' && TESTING_FUNCTIONS.includes(node.name))) return false;
    if (node.kind === 'call' && PICKING_FUNCTIONS.includes(node.name)) return true;
    const isPosition = (step: unknown): boolean => step === EVERY_ELEMENT || (step as Node).kind === 'literal';
    const field = node.kind === 'path' ? node.steps.find((step) => !isPosition(step)) : undefined;
    if (typeof field === 'string') fields.add(field);
    else addAllFields();
    return false;
  }

  function addAllFields(): void {
    for (const field of ALL_FIELDS) fields.add(field);
  }

  for (const { node } of expressions) if (visit(node, [])) addAllFields();
  if (commands.length === 0 && !TRANSCRIPT_NAMES.some((name) => names.has(name))) return undefined;
  return {
    readsAll: names.has('$seen'),
    readsPrompt: names.has('$prompt'),
    readsInput: fields.has('input'),
    readsOutput: fields.has('output'),
    commands,
  };
}
