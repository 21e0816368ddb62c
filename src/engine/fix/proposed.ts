// A fix has keys for its inputs, and a finding has keys for its place. A shared key puts the fix in doubt.

import type { Remedy } from '../../directives/context.js';
import { traitsOf } from '../../directives/index.js';
import { Document } from '../../documents/document.js';
import { isScalar } from '../../model/data.js';
import type { Edit, Finding } from '../../model/finding.js';
import type { Origin } from '../../model/place.js';
import type { FileRead, Reads } from '../../model/reads.js';
import { DerivedValue, ListValue, type Value } from '../../model/value.js';
import { shiftSpan } from '../../util/lines.js';

export interface ProposedFix extends Edit {
  readonly inputKeys: readonly string[];
  /** The files of the inputs, from the root. */
  readonly inputFiles: readonly string[];
  /** Also true of a rule that only lists files, or asks whether one exists. */
  readonly readsOtherFiles: boolean;
}

/** `reads` are the files read by the rule that ran on `origin`. */
export function proposeFix({ inputs, edit }: Remedy, origin: Origin, reads: Reads): ProposedFix | undefined {
  const inPart = edit();
  if (!inPart) return undefined;
  const offset = (origin instanceof Document && origin.part?.offset) || 0;
  const files = (reads as unknown[]).flat(Number.POSITIVE_INFINITY) as FileRead[];
  const readsOtherFiles = files.some(({ path }) => path !== origin.path);
  const change = { ...inPart, readsOtherFiles, splice: { ...inPart.splice, ...shiftSpan(inPart.splice, offset) } };
  if (inputs) {
    const inputFiles = [...new Set(inputs.flatMap(({ place }) => place?.origin.path ?? []))];
    return { ...change, inputKeys: [...new Set(inputs.flatMap(keysOfInput))], inputFiles };
  }
  if (files.some(({ glob }) => glob !== undefined)) return undefined;
  const inputFiles = [...new Set([origin.path, ...files.map(({ path }) => path)])];
  return { ...change, inputKeys: inputFiles.map((path) => `file ${path}`), inputFiles };
}

function keysOfInput(input: Value): string[] {
  const { place, data } = input;
  if (!place) return [];
  const { path } = place.origin;
  // One stretch of prose can be reached by many routes, each with another id.
  if (!place.field) return [`line ${path} ${place.position.line}`];
  const isPlainList = Array.isArray(data) && !(input instanceof ListValue) && data.every(isScalar);
  // A derived value may be the length of a list.
  const mayCountRows = Array.isArray(data) || input instanceof DerivedValue;
  // A finding on the record as a whole says nothing against one of its fields.
  const holders = [place.id, ...place.holderIds].slice(0, -1).map((id) => `on ${id}`);
  return [...holders, ...(isPlainList ? [`in ${place.id}`] : []), ...(mayCountRows ? [`rows ${path}`] : [])];
}

/** `placeIds` are the ids of the finding's place and of the places that hold it. */
export function keysOfFinding({ file, line, code }: Finding, placeIds: readonly string[]): string[] {
  return [
    ...[`file ${file}`, `line ${file} ${line}`, `on ${placeIds[0]}`],
    ...placeIds.map((id) => `in ${id}`),
    ...(traitsOf({ code }).putsRowsInDoubt ? [`rows ${file}`] : []),
  ];
}
