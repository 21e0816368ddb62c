import type { Block } from '../contract/contract.js';
import type { Tally } from '../directives/count.js';
import type { Rule, Site, Violation } from '../directives/directive.js';

/** Watches a run rule by rule, before its findings are merged. A block stands for its own `count`. */
export interface Probe {
  reached?(rule: Rule | Block, at: Site | Tally): void;
  fired(rule: Rule | Block, violation: Violation): void;
}
