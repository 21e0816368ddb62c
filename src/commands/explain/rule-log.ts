import type { Block } from '../../contract/contract.js';
import { isViolationOf, type SingleRule } from '../../contract/single-rules.js';
import type { RuleContext, Violation } from '../../directives/context.js';
import type { CountedRecords } from '../../directives/count.js';
import type { Rule } from '../../directives/directive.js';
import { valuesAt } from '../../directives/select.js';
import type { RunObserver } from '../../engine/run/observer.js';
import { evaluateExpression } from '../../expressions/evaluate.js';
import type { Scope } from '../../expressions/scope.js';
import type { Binding } from '../../expressions/syntax.js';
import { showValue } from '../../expressions/trace.js';
import { ifEvaluable, Unevaluable } from '../../expressions/unevaluable.js';
import { SkipRule } from '../../model/skip.js';
import { groupBy } from '../../util/collections.js';

/** The outcome of one rule or block, over all its records. */
interface Notes {
  /** Whether any record had the rule's field. */
  hadField: boolean;
  records: number;
  readonly working: string[];
  readonly violations: string[];
  readonly failures: string[];
}

/** Records the outcome of each rule and block in a run. */
export class RuleLog implements RunObserver {
  private readonly notes = new Map<SingleRule | Block, Notes>();
  private readonly byOwner: ReadonlyMap<Rule | Block, readonly SingleRule[]>;
  private readonly nulls: [Notes, Violation, RuleContext][] = [];
  private context: RuleContext | undefined;

  constructor(readonly rules: readonly SingleRule[]) {
    this.byOwner = groupBy(rules, ({ owner }) => owner);
  }

  notesOn(ruleOrBlock: SingleRule | Block): Notes {
    const notes = this.notes.get(ruleOrBlock) ?? {
      hadField: false,
      records: 0,
      working: [],
      violations: [],
      failures: [],
    };
    this.notes.set(ruleOrBlock, notes);
    return notes;
  }

  entered(block: Block, scopes: readonly Scope[]): void {
    const notes = this.notesOn(block);
    notes.records += scopes.length;
    for (const scope of scopes)
      for (const binding of block.lets)
        notes.working.push(`let ${binding.name} = ${valueOfLet(binding, scope)}${placeNote(scope)}`);
  }

  reached(owner: Rule | Block, at: RuleContext | CountedRecords): void {
    if ('scope' in at) this.context = at;
    for (const rule of this.byOwner.get(owner) ?? []) {
      const { needs, working, code } = rule.clause;
      const notes = this.notesOn(rule);
      notes.hadField ||=
        !needs ||
        !('scope' in at) ||
        code === 'absent' ||
        valuesAt(at, needs).some(({ data }) => code === 'required' || data !== null);
      const where = 'scope' in at && code !== 'computed' ? placeNote(at.scope) : '';
      for (const line of ifEvaluable(() => working?.(at)) ?? []) notes.working.push(line + where);
    }
  }

  fired(owner: Rule | Block, violation: Violation): void {
    const rules = this.byOwner.get(owner) ?? [];
    // A null or wrong type earlier in the path belongs to no clause, so it is shown under the first clause.
    const rule = rules.find((each) => isViolationOf(each, violation)) ?? rules[0];
    if (rule && this.context && violation.code === 'nullable')
      this.nulls.push([this.notesOn(rule), violation, this.context]);
    else if (rule) this.notesOn(rule).violations.push(violation.message);
  }

  failed(owner: Rule | undefined, block: Block, reason: string): void {
    for (const ruleOrBlock of owner ? (this.byOwner.get(owner) ?? []) : [block])
      this.notesOn(ruleOrBlock).failures.push(reason);
  }

  /** Call after the run: only then is the set of allowed nulls complete. */
  close(): void {
    for (const [notes, { place, message }, context] of this.nulls)
      if (!context.nullable.has(place.id)) notes.violations.push(message);
  }
}

function placeNote({ place, file }: Scope): string {
  return place === file.place ? '' : ` (at ${place.name})`;
}

function valueOfLet(binding: Binding, scope: Scope): string {
  try {
    return showValue(
      evaluateExpression({ text: binding.name, node: { kind: 'let', binding, text: binding.name } }, scope),
    );
  } catch (error) {
    if (error instanceof Unevaluable || error instanceof SkipRule) return `no value (${error.message})`;
    throw error;
  }
}
