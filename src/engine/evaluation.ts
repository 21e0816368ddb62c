import type { Block, Contract } from '../contract/contract.js';
import type { Document } from '../documents/document.js';
import { compileExpression, ExpressionError } from '../expressions/compile.js';
import { evaluateExpression } from '../expressions/evaluate.js';
import { type Scope, scopeOfDocument, withLets } from '../expressions/scope.js';
import type { Expression } from '../expressions/syntax.js';
import { Unevaluable } from '../expressions/unevaluable.js';
import type { TreeEntry } from '../files/tree.js';
import { SkipRule } from '../model/skip.js';
import type { Transcript } from '../model/transcript.js';
import type { Value } from '../model/value.js';
import { escapeControls } from '../model/wording.js';
import { LimitError, SetupError } from '../util/errors.js';
import { runWithTimeLimit } from '../util/time-limit.js';
import type { ContractRoot } from './plan/contract-root.js';
import { Workspace } from './run/workspace.js';

/** Why an expression has no value on a record. */
export class NoValue {
  constructor(readonly reason: string) {}
}

/** Evaluates expressions outside any rule, under the contract's time limit. */
export class Evaluator {
  private readonly workspace: Workspace;

  constructor(contractRoot: ContractRoot, today: string, transcript?: Transcript) {
    this.workspace = new Workspace(contractRoot, { stage: 'finish', today, transcript });
  }

  open(entry: TreeEntry): Document {
    return this.workspace.open(entry);
  }

  /** The scope of the file's record, with the `let` names of these blocks. */
  scopeOf(document: Document, blocks: readonly Block[] = []): Scope {
    return blocks.reduce(
      (scope, { lets }) => (lets[0] ? withLets(scope, lets[0].owner) : scope),
      scopeOfDocument(this.workspace, document),
    );
  }

  evaluate(expression: Expression, scope: Scope): Value | NoValue {
    let result: Value | NoValue = new NoValue('it took too long');
    const run = (): void => {
      try {
        result = evaluateExpression(expression, scope);
      } catch (error) {
        if (!(error instanceof Unevaluable || error instanceof SkipRule || error instanceof LimitError)) throw error;
        result = new NoValue(error.message);
      }
    };
    runWithTimeLimit([scope], this.workspace.limits.seconds, { run, timedOut: () => this.workspace.forget() });
    return result;
  }
}

/** For an expression from the command line. It sees the constants, and the `let` names of the blocks. */
export function compileOption(
  option: string,
  source: string,
  { constants }: Contract,
  blocks: readonly Block[] = [],
): Expression {
  const lets = new Map(blocks.flatMap((block) => block.lets.map((binding) => [binding.name, binding] as const)));
  try {
    return compileExpression(source, {
      constants,
      lets,
      usage: { parents: 0, reach: 'own file', siblings: undefined, lookups: [] },
    });
  } catch (error) {
    throw error instanceof ExpressionError ? new SetupError(escapeControls(`in ${option}: ${error.message}`)) : error;
  }
}
