export { collect } from './collect.js';
export { formatStatsHtml } from './html.js';
export { summarize } from './summarize.js';
export { formatStatsJson, formatStatsText } from './text.js';
