export { Notebook } from './record.js';
export { formatExplanation } from './report.js';
