// An error must not vanish because the rules did.

import { basename, dirname } from 'node:path';
import { ruleFilesOf } from '../../contract/contract.js';
import { Contracts } from '../../contract/discover.js';
import { BASELINE_NAME, CONTRACT_NAMES } from '../../contract/names.js';
import { takenFrom } from '../../files/overlay.js';
import { displayPath } from '../../files/paths.js';
import type { FileSource } from '../../files/source.js';
import { type Finding, isError, type Severity } from '../../model/finding.js';
import { fingerprintOf, newFindings } from '../../model/fingerprint.js';
import { cut, plural } from '../../model/wording.js';
import { orUndefined } from '../../util/errors.js';

/** With more changed rule files than this, finding the file that did it is not worth the time. */
const MAX_TRIED_ALONE = 8;

/** The changed paths that may decide what is found. `known` are the rule files of the contracts concerned. */
export function ruleFilesAmong(changed: readonly string[], known: readonly string[]): string[] {
  const names = [...CONTRACT_NAMES, BASELINE_NAME, '.gitignore', '.git'];
  return changed.filter((path) => known.includes(path) || names.includes(basename(path)));
}

/** Today's files under the earlier rules. `ruleFiles` are the changed ones. */
export function underEarlierRules(ruleFiles: readonly string[], today: FileSource, earlier: FileSource): FileSource {
  const contracts = new Contracts(earlier, '');
  // The earlier contract may have used a file that today's does not.
  const used = ruleFiles.flatMap((file) => {
    const contract = orUndefined(() => contracts.nearest(dirname(file)));
    return contract ? ruleFilesOf(contract).filter((each) => !today.kindOf(each) || ruleFiles.includes(each)) : [];
  });
  return takenFrom(today, earlier, [...ruleFiles, ...used]);
}

/**
 * One finding on the rule file whose change hides errors, or none. `findingsUnder` checks the changed files with the
 * given rule files taken back.
 */
export function findLoosened(
  ruleFiles: readonly string[],
  severity: Severity,
  cwd: string,
  findingsUnder: (takenBack: readonly string[]) => readonly Finding[],
): Finding[] {
  // A contract that does not load finds nothing.
  const errorsUnder = (takenBack: readonly string[]): Finding[] =>
    orUndefined(() => findingsUnder(takenBack))?.filter((each) => isError(each) && each.code !== 'limit') ?? [];
  const earlier = errorsUnder(ruleFiles);
  const today = earlier.length > 0 ? errorsUnder([]) : [];
  // A rule that was only reworded or renamed gives another fingerprint, at the same place.
  const placeOf = ({ file, line, path, code }: Finding): string => `${file}\0${line}\0${path || code}`;
  const places = new Set(today.map(placeOf));
  const vanished = (errors: readonly Finding[]): Finding[] =>
    newFindings(today, errors).filter((each) => !places.has(placeOf(each)));
  const errors = vanished(earlier);
  const [first] = errors;
  if (!first) return [];
  const suspects = ruleFiles.length > 1 ? ruleFiles.slice(0, MAX_TRIED_ALONE) : [];
  const culprit = suspects.find((each) => vanished(errorsUnder([each])).length > 0) ?? (ruleFiles[0] as string);
  const file = displayPath(cwd, culprit);
  const hidden = `${plural(errors.length, 'error')} that the earlier rules find${errors.length > 1 ? '; the first' : ''}`;
  return [
    {
      ...{ file, line: 1, column: 1, endLine: 1, endColumn: 1, path: '', code: 'loosened', rule: null, severity },
      message: `this change to the rules hides ${hidden}: ${cut(first.file, 200)}:${first.line}: ${first.message}`,
      hint: null,
      fingerprint: fingerprintOf(file, JSON.stringify(['loosened'])),
      changeIds: errors.map(({ fingerprint }) => fingerprint),
    },
  ];
}
