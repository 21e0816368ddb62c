import type { Block } from '../contract/contract.js';
import { isBreachOf, type SingleRule } from '../contract/single-rules.js';
import type { Tally } from '../directives/count.js';
import type { Rule, Site, Violation } from '../directives/directive.js';
import { valuesAt } from '../directives/mutants/fields.js';
import type { Probe } from '../engine/probe.js';
import { evaluateExpression } from '../expressions/evaluate.js';
import type { Scope } from '../expressions/scope.js';
import type { Binding } from '../expressions/syntax.js';
import { showValue } from '../expressions/trace.js';
import { ifEvaluable, Unevaluable } from '../expressions/unevaluable.js';
import { SkipRule } from '../model/errors.js';
import { groupBy } from '../model/sequence.js';

/** What one rule or block came to, over all the records that it met. */
export interface Notes {
  /** For a rule, whether any record had the field that it is about. */
  hadSubject: boolean;
  records: number;
  readonly working: string[];
  readonly complaints: string[];
  readonly failures: string[];
}

/** Takes note of everything that happens in a run. */
export class Notebook implements Probe {
  private readonly notes = new Map<SingleRule | Block, Notes>();
  private readonly byOwner: ReadonlyMap<Rule | Block, readonly SingleRule[]>;
  private readonly nulls: [Notes, Violation, Site][] = [];
  private site: Site | undefined;

  constructor(readonly rules: readonly SingleRule[]) {
    this.byOwner = groupBy(rules, ({ owner }) => owner);
  }

  on(subject: SingleRule | Block): Notes {
    const notes = this.notes.get(subject) ?? {
      hadSubject: false,
      records: 0,
      working: [],
      complaints: [],
      failures: [],
    };
    this.notes.set(subject, notes);
    return notes;
  }

  entered(block: Block, scopes: readonly Scope[]): void {
    const notes = this.on(block);
    notes.records += scopes.length;
    for (const scope of scopes)
      for (const binding of block.lets)
        notes.working.push(`let ${binding.name} = ${valueOfLet(binding, scope)}${placeNote(scope)}`);
  }

  reached(owner: Rule | Block, at: Site | Tally): void {
    if ('scope' in at) this.site = at;
    for (const rule of this.byOwner.get(owner) ?? []) {
      const { needs, working, code } = rule.clause;
      const notes = this.on(rule);
      notes.hadSubject ||=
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
    // A null or a wrong type on the way is no clause's own, and is told with the first.
    const rule = rules.find((each) => isBreachOf(each, violation)) ?? rules[0];
    if (rule && this.site && violation.code === 'nullable') this.nulls.push([this.on(rule), violation, this.site]);
    else if (rule) this.on(rule).complaints.push(violation.message);
  }

  failed(owner: Rule | undefined, block: Block, reason: string): void {
    for (const subject of owner ? (this.byOwner.get(owner) ?? []) : [block]) this.on(subject).failures.push(reason);
  }

  /** Only at the end is it known which nulls are allowed. */
  close(): void {
    for (const [notes, { place, message }, site] of this.nulls)
      if (!site.nullable.has(place.id)) notes.complaints.push(message);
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
    if (error instanceof Unevaluable || error instanceof SkipRule)
      return `no value (${error.message || 'a file cannot be read'})`;
    throw error;
  }
}
