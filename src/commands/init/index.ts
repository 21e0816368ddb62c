export { fixtureFor } from './fixture.js';
export { inferContract } from './infer.js';
export { notesOn } from './notes.js';
export { printJson, printYaml } from './print.js';
export { collectSamples } from './samples.js';
export { starterIn } from './starter.js';
export { readTemplate } from './templates.js';
