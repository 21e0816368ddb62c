import type { Clause, RuleContext, Violation } from '../directives/context.js';
import { type CountedRecords, countClauses } from '../directives/count.js';
import type { Rule } from '../directives/directive.js';
import { MUTATORS } from '../directives/mutants/index.js';
import type { Key } from '../model/data.js';
import type { Block, Contract, Entry } from './contract.js';

/** The unit that `mutate` proves and `explain` shows: one key, one bound or one formula. */
export interface SingleRule {
  readonly contract: Contract;
  readonly entry: Entry;
  /** From the entry's block down to the rule's block. */
  readonly blocks: readonly Block[];
  /** The rule or block that the engine names to a `RunObserver`. */
  readonly owner: Rule | Block;
  readonly clause: Clause<RuleContext | CountedRecords>;
  readonly id: string | null;
  /** Where the rule is written. */
  readonly file: string;
  readonly line: number;
}

/** The rules of each entry, in the order that they are written. */
export function singleRulesOf(
  contract: Contract,
  entries: readonly Entry[] = [...contract.files, ...contract.folders],
): SingleRule[] {
  return entries.flatMap((entry) => {
    const rulesIn = (blocks: readonly Block[]): SingleRule[] => {
      const block = blocks.at(-1) as Block;
      const { count: bounds, each, where, id } = block;
      const single = (
        owner: Rule | Block,
        keys: readonly Key[],
        clause: Clause | Clause<CountedRecords>,
      ): SingleRule => {
        const { file, line } = contract.locate(block, [...keys, ...(clause.keys ?? [])]);
        return { contract, entry, blocks, owner, id, file, line, clause };
      };
      return [
        ...(bounds
          ? countClauses(
              { bounds, each, where },
              blocks.every((outer) => !(outer.when ?? outer.each ?? outer.where)),
              MUTATORS,
            ).map((clause) => single(block, [...block.keys, 'count'], clause))
          : []),
        ...block.directives.flatMap(({ rules }) =>
          rules.flatMap((rule) => rule.clauses(MUTATORS).map((clause) => single(rule, rule.keys, clause))),
        ),
        ...block.blocks.flatMap((nested) => rulesIn([...blocks, nested])),
      ];
    };
    return rulesIn([entry.block]).sort((a, b) => a.line - b.line);
  });
}

/** Whether a violation by the rule's owner belongs to this single rule. */
export function isViolationOf({ clause: { code, part } }: SingleRule, violation: Violation): boolean {
  const { parts = [] } = violation;
  return (
    violation.code === code &&
    (part === undefined || (typeof part === 'string' ? parts.includes(part) : parts.some((each) => part(each, parts))))
  );
}
