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
  /** Of the calls in `$calls`. */
  readonly readsInput: boolean;
  readonly readsOutput: boolean;
  readonly commands: readonly RequiredCommand[];
}

const ALL_FIELDS = ['input', 'output'];
/** These give no call, and show the calls only to their lambda. */
const ONLY_TEST = ['some', 'every', 'map', 'length'];
/** These give some of the calls. */
const PICK = ['filter', 'find', 'slice'];

/** Undefined if no rule needs a transcript. */
export function transcriptUseOf(
  expressions: readonly Expression[],
  commands: readonly RequiredCommand[],
): TranscriptUse | undefined {
  const names = new Set<string>();
  const fields = new Set<string>();

  /** Whether the node's value holds whole calls. `slots` are the parameters that stand for one. */
  function givesCalls(wrapped: Node, slots: readonly number[]): boolean {
    const node = unwrapped(wrapped);
    if (node.kind === 'special') return names.add(node.name) && node.name === '$calls';
    if (node.kind === 'parameter') return slots.includes(node.slot);
    const [first, ...others] = childrenOf(node);
    const isOnCalls = first !== undefined && givesCalls(first, slots);
    for (const other of others) {
      const inner = other.kind === 'lambda' && isOnCalls ? [...slots, other.slot] : slots;
      if (givesCalls(other, inner)) readWhole();
    }
    if (!isOnCalls || (node.kind === 'call' && ONLY_TEST.includes(node.name))) return false;
    if (node.kind === 'call' && PICK.includes(node.name)) return true;
    const isPosition = (step: unknown): boolean => step === EVERY_ELEMENT || (step as Node).kind === 'literal';
    const field = node.kind === 'path' ? node.steps.find((step) => !isPosition(step)) : undefined;
    if (typeof field === 'string') fields.add(field);
    else readWhole();
    return false;
  }

  function readWhole(): void {
    for (const field of ALL_FIELDS) fields.add(field);
  }

  for (const { node } of expressions) if (givesCalls(node, [])) readWhole();
  if (commands.length === 0 && !TRANSCRIPT_NAMES.some((name) => names.has(name))) return undefined;
  return {
    readsAll: names.has('$seen'),
    readsPrompt: names.has('$prompt'),
    readsInput: fields.has('input'),
    readsOutput: fields.has('output'),
    commands,
  };
}
