import { contract } from './contract.mjs';
import { suite } from './eval.mjs';
import { expected, report } from './results.mjs';

export const SCHEMAS = { contract, eval: suite, expected, report };
