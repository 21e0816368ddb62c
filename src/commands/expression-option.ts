import type { Block, Contract } from '../contract/contract.js';
import { compileExpression, ExpressionError } from '../expressions/compile.js';
import type { Expression } from '../expressions/syntax.js';
import { escapeControls } from '../model/wording.js';
import { SetupError } from '../util/errors.js';

/** Compiles an expression from the command line, with the constants and the blocks' `let` names in scope. */
export function compileOption(
  option: string,
  source: string,
  { constants }: Contract,
  blocks: readonly Block[] = [],
): Expression {
  const lets = new Map(blocks.flatMap((block) => block.lets.map((binding) => [binding.name, binding] as const)));
  try {
    return compileExpression(source, { constants, lets, usage: { parents: 0, befores: 0 } });
  } catch (error) {
    throw error instanceof ExpressionError ? new SetupError(escapeControls(`in ${option}: ${error.message}`)) : error;
  }
}
