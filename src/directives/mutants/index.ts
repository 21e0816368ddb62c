import { addMember, removeValues, repeatValue, setValue } from './change.js';
import { editsOf } from './edits.js';
import { expressionMutants, progressOf, valueMutants } from './expression.js';
import { addField, fieldClause, removeField, resizeValue } from './fields.js';
import { copyFile, toggleFiles } from './files.js';
import { boundariesFor, inputsOf } from './inputs.js';
import {
  addWords,
  insertParagraph,
  onProse,
  replaceContent,
  rewriteSection,
  shortenSection,
  sourceOf,
} from './prose.js';
import { samplesOf } from './regex.js';
import { schemaClauses } from './schema.js';
import { sectionClauses } from './sections.js';
import { JUNK, MAX_LIST_LENGTH } from './stored.js';
import { notMatching, ONE_OF_EACH_TYPE, valuesOutside } from './wrong-values.js';

/**
 * What directives build their mutants from. Passed to `clauses` as an argument and never imported by a directive, which
 * keeps this code out of the hook's bundle.
 */
export const MUTATORS = {
  JUNK,
  MAX_LIST_LENGTH,
  ONE_OF_EACH_TYPE,
  addField,
  addMember,
  addWords,
  copyFile,
  editsOf,
  expressionMutants,
  fieldClause,
  progressOf,
  boundariesFor,
  inputsOf,
  insertParagraph,
  notMatching,
  onProse,
  removeField,
  removeValues,
  repeatValue,
  replaceContent,
  resizeValue,
  rewriteSection,
  samplesOf,
  schemaClauses,
  sectionClauses,
  setValue,
  shortenSection,
  sourceOf,
  toggleFiles,
  valueMutants,
  valuesOutside,
};

export type Mutators = typeof MUTATORS;
