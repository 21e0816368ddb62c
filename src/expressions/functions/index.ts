import type { Builtin } from './builtin.js';
import { dateFunctions } from './dates.js';
import { fileFunctions } from './files.js';
import { listFunctions } from './lists.js';
import { numberFunctions } from './numbers.js';
import { objectFunctions } from './objects.js';
import { proseFunctions } from './prose.js';
import { textFunctions } from './text.js';
import { totalFunctions } from './totals.js';

/** Every function but `has`, which is syntax because it changes how its argument is evaluated. */
export const BUILTINS: ReadonlyMap<string, Builtin> = new Map(
  [
    listFunctions,
    totalFunctions,
    objectFunctions,
    numberFunctions,
    textFunctions,
    dateFunctions,
    proseFunctions,
    fileFunctions,
  ].flatMap(Object.entries),
);
