import { rootsBelow } from '../contract/governing.js';
import { escapeControls, plural } from '../model/wording.js';
import type { CommandDefinition, Invocation } from './define.js';
import { EXIT_FAILED, EXIT_OK } from './exit.js';
import { examine } from './install/doctor.js';
import { Progress } from './progress.js';

const MARKS = { ok: '✓', problem: '✗', note: '·' };

export const doctorCommand: CommandDefinition = {
  name: 'doctor',
  description: 'try out the installed hooks, and report what is wrong with them',
  run: runDoctor,
};

function runDoctor({ project: { contracts }, host }: Invocation<object>): number {
  const { cwd } = host;
  const root = contracts.nearestRoot(cwd) ?? (rootsBelow(cwd, contracts).length > 0 ? cwd : undefined);
  if (root === undefined) throw contracts.noneFound(cwd);
  const progress = new Progress(host, 'Examining');
  const diagnoses = examine(root, __dirname, progress.update);
  progress.clear();
  const problems = diagnoses.filter(({ status }) => status === 'problem').length;
  const lines = diagnoses.map(({ status, text }) => `${MARKS[status]} ${escapeControls(text)}\n`);
  host.stdout.write(
    `${lines.join('')}${problems > 0 ? `${plural(problems, 'problem')} found` : 'No problems found'}\n`,
  );
  return problems > 0 ? EXIT_FAILED : EXIT_OK;
}
