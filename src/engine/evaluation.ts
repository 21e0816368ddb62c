import type { Block, Entry } from '../contract/contract.js';
import type { ContractRoot } from '../contract/root.js';
import type { Document } from '../documents/document.js';
import { evaluateExpression } from '../expressions/evaluate.js';
import type { Inputs } from '../expressions/inputs.js';
import { type Scope, scopeOfDocument, withLets } from '../expressions/scope.js';
import type { Expression } from '../expressions/syntax.js';
import { Unevaluable } from '../expressions/unevaluable.js';
import type { TreeEntry } from '../files/tree.js';
import { SkipRule } from '../model/skip.js';
import type { Value } from '../model/value.js';
import { LimitError } from '../util/errors.js';
import { runWithTimeLimit } from '../util/time-limit.js';
import { lineageOfFile } from './earlier/lineage.js';
import { Workspace } from './run/workspace.js';

/** Why an expression has no value on a record. */
interface NoValue {
  readonly reason: string;
}

/** Evaluates expressions outside any rule, under the contract's time limit. */
export class Evaluator {
  private readonly workspace: Workspace;

  constructor(contractRoot: ContractRoot, inputs: Inputs) {
    this.workspace = new Workspace(contractRoot, { inputs });
  }

  open(entry: TreeEntry): Document {
    return this.workspace.open(entry);
  }

  /** The scope of the file's record, with the `let` names of these blocks. With an `entry`, it has a `$before`. */
  scopeOf(document: Document, blocks: readonly Block[] = [], entry?: Entry): Scope {
    const own = scopeOfDocument(this.workspace, document);
    const records = { scopes: [own], unknown: 0, anchor: own.place };
    const pairing = entry && !document.rows ? lineageOfFile(entry, own, records, this.workspace) : undefined;
    return blocks.reduce<Scope>((scope, { lets }) => (lets[0] ? withLets(scope, lets[0].owner) : scope), {
      ...own,
      pairing,
    });
  }

  evaluate(expression: Expression, scope: Scope): Value | NoValue {
    let result: Value | NoValue = { reason: 'it took too long' };
    const run = (): void => {
      try {
        result = evaluateExpression(expression, scope);
      } catch (error) {
        if (!(error instanceof Unevaluable || error instanceof SkipRule || error instanceof LimitError)) throw error;
        result = { reason: error.message };
      }
    };
    runWithTimeLimit([scope], this.workspace.limits.seconds, { run, timedOut: () => this.workspace.forget() });
    return result;
  }
}
