import type { Block } from '../../contract/contract.js';
import type { RuleContext, Violation } from '../../directives/context.js';
import type { CountedRecords } from '../../directives/count.js';
import type { Rule } from '../../directives/directive.js';
import type { Scope } from '../../expressions/scope.js';

/** Watches a run rule by rule, before its findings are merged. A block stands for its own `count`. */
export interface RunObserver {
  reached?(rule: Rule | Block, at: RuleContext | CountedRecords): void;
  /** The block applies to these records. */
  entered?(block: Block, scopes: readonly Scope[]): void;
  /** A rule, or if `rule` is undefined the block's own `when`, `each` or `where`, could not be evaluated. */
  failed?(rule: Rule | undefined, block: Block, reason: string): void;
  fired(rule: Rule | Block, violation: Violation): void;
}
