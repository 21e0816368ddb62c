export { inferContract } from './infer.js';
export { printJson, printYaml } from './print.js';
export { collectSamples } from './samples.js';
export { starterIn } from './starter.js';
