export { inputOfFixtures, inputOfPaths, type MutationInput } from './originals.js';
export { formatMutationHtml } from './report/html.js';
export { formatMutationJson } from './report/json.js';
export { formatMutationText } from './report/text.js';
export { mutate } from './run.js';
