import { dirname, join } from 'node:path';
import { ruleFilesOf } from '../../contract/contract.js';
import { findLoosened, type Project, ruleFilesAmong } from '../../engine/project.js';
import type { Finding } from '../../model/finding.js';
import { orUndefined } from '../../util/errors.js';
import { signatureOf } from '../signature.js';
import type { Turn } from '../turn.js';
import type { RootHistory } from './root-history.js';

export interface Loosening {
  readonly findings: readonly Finding[];
  /** How often the earlier rules let the agent be sent back. */
  readonly repairs: number;
}

/** The errors in the agent's work that only the earlier rules find. `paths` are the pending files. */
export function findLoosening(turn: Turn, paths: readonly string[]): Loosening {
  const { project, session } = turn;
  const contracts = session.roots('kept').flatMap((root) => turn.contractAt(root) ?? []);
  const known = contracts.flatMap(ruleFilesOf);
  if (turn.changedAmong(ruleFilesAmong(paths, known)).length === 0) return { findings: [], repairs: 0 };

  const history = turn.historyWith([]);
  const earlierKnown = history.roots.flatMap(({ index }) => Object.keys(index()?.stored.rules ?? {}));
  const ruleFiles = turn.changedAmong(ruleFilesAmong(paths, [...known, ...earlierKnown]));
  const earlier = project.withEarlierRules(ruleFiles, history.source());
  const others = [...new Set([...paths, ...history.roots.flatMap((root) => unwatchedChanges(root, earlier))])];
  const files = others.filter((path) => !ruleFiles.includes(path));
  const findings = findLoosened(
    ruleFiles,
    'error',
    turn.cwd,
    (takenBack) =>
      turn.withProject(project.withEarlierRules(takenBack, history.source())).check(files, 'turn', 'finish').findings,
  );
  const repairs = files.map((file) => orUndefined(() => earlier.governing(dirname(file)))?.hooks.repairs ?? 0);
  return { findings, repairs: findings.length > 0 ? repairs.reduce((most, each) => Math.max(most, each), 0) : 0 };
}

/** The hook stops watching a file as soon as the rules leave it out, so what the earlier rules watched is looked at again. */
function unwatchedChanges({ root, index }: RootHistory, earlier: Project): string[] {
  const start = index();
  const job = start && orUndefined(() => earlier.plan([root]).jobs[0]);
  if (!job) return [];
  const matched = [...job.targets.values()].flatMap(({ treeEntry: { path, kind } }) =>
    kind === 'folder' ? [] : join(root, path),
  );
  return [...new Set([...start.files(), ...matched])].filter(
    (file) => signatureOf(file) !== start.signedVersionOf(file)?.[0],
  );
}
