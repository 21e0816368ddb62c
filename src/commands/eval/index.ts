export { formatEvalJson } from './report/json.js';
export { formatEvalJunit } from './report/junit.js';
export { formatCase, formatEvalSummary } from './report/text.js';
export { type CaseResult, failsRun } from './result.js';
export { promote, runSuites } from './run.js';
export type { EvalOptions } from './run-case.js';
export { findSuites } from './suite/find.js';
export { loadSuite } from './suite/load.js';
