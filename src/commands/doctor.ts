import { Contracts } from '../contract/discover.js';
import { rootsBelow } from '../engine/plan/governing-contract.js';
import { disk } from '../files/disk.js';
import { escapeControls, plural } from '../model/wording.js';
import { DOES_NOT_HOLD, HOLDS } from './exit.js';
import { examine } from './install/index.js';
import { Progress } from './progress.js';
import { STDOUT, write } from './terminal.js';

const MARKS = { sound: '✓', wrong: '✗', note: '·' };

export function runDoctor(): number {
  const cwd = process.cwd();
  const contracts = new Contracts(disk, cwd);
  const root = contracts.nearestRoot(cwd) ?? (rootsBelow(cwd, contracts, disk).length > 0 ? cwd : undefined);
  if (root === undefined) throw contracts.noneFound(cwd);
  const progress = new Progress('Examining');
  const diagnoses = examine(root, __dirname, (done, total) => progress.update(done, total));
  progress.clear();
  const problems = diagnoses.filter(({ verdict }) => verdict === 'wrong').length;
  const lines = diagnoses.map(({ verdict, text }) => `${MARKS[verdict]} ${escapeControls(text)}\n`);
  write(STDOUT, `${lines.join('')}${problems > 0 ? `${plural(problems, 'problem')} found` : 'No problems found'}\n`);
  return problems > 0 ? DOES_NOT_HOLD : HOLDS;
}
