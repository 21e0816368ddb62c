export { formatExplanation } from './report.js';
export { RuleLog } from './rule-log.js';
