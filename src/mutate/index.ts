export { formatMutationHtml } from './report/html.js';
export { formatMutationJson } from './report/json.js';
export { formatMutationText } from './report/text.js';
export { mutate } from './run.js';
export { type Material, materialOfFixtures, materialOfPaths } from './subject.js';
