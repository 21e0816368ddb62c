import { isUtf8 } from 'node:buffer';
import { statSync } from 'node:fs';
import { basename, dirname, join, posix, resolve } from 'node:path';
import { CONTRACT_NAMES } from '../../contract/names.js';
import { disk } from '../../files/disk.js';
import { askGit, git, workTreeOf } from '../../files/git/run.js';
import { ownCommand } from '../../files/own-command.js';
import { pathFrom } from '../../files/paths.js';
import { readBytes } from '../../files/save.js';
import { SetupError } from '../../util/errors.js';
import { quotable } from './commands.js';
import { DoctorProject, PLANTED_FIELD } from './doctor-project.js';
import { type InstallStep, removeStep, writeSteps } from './edit.js';
import { addToManager, MARKERS, managedCall, managerOf, removeFromManagers } from './hook-managers.js';
import type { Diagnosis, Integration } from './integration.js';
import { findRegion, type Markers, withRegion } from './region.js';

const HOOK_LABEL = 'the git hook';
/** Git does not run `pre-commit` for a merge that has no conflict. */
const MERGE_HOOK = 'pre-merge-commit';
const SHEBANG = '#!/bin/sh\n';
const SHELL_SHEBANG = /^#!\s*\S*\/(?:env +(?:-S +)?)?(?:ba|da|z|k|a)?sh\b[^\r\n]*\n/;
const READS_OWN_NAME = /basename|\$\{0##|(?:argv\[[01]\]|__file__)\)\.(?:name|stem)/i;
const BACKUP_SUFFIX = '.before-contract';
const RUN_BACKUP = `if [ -x "$0${BACKUP_SUFFIX}" ]; then exec "$0${BACKUP_SUFFIX}" "$@"; fi\n`;

/**
 * `launcher` is from the top of the work tree. If the file is missing, a sparse checkout takes it from the index, and a
 * linked work tree from the main work tree. All branches share the hook, so a branch that never had a contract passes.
 */
function checkScript(launcher: string): string {
  const folder = posix.dirname(quotable(launcher));
  return `contract_check() (
  set -- ${CONTRACT_NAMES.map((name) => `':(glob)**/${name}'`).join(' ')}
  [ -n "$(git ls-files -- "$@")" ] || [ -n "$(git rev-list -1 HEAD -- "$@" 2>/dev/null)" ] || exit 0
  checker="${launcher}"
  if [ ! -f "$checker" ] && git cat-file -e ":$checker" 2>/dev/null; then
    copy=$(mktemp -d) && trap 'rm -rf "$copy"' EXIT || exit 1
    git -c core.quotePath=false ls-files -- "${folder}" | while read -r file; do git cat-file blob ":$file" > "$copy/\${file##*/}"; done
    checker="$copy/\${checker##*/}"
  fi
  [ -f "$checker" ] || checker="$(git rev-parse --git-common-dir)/../${launcher}"
  if [ ! -f "$checker" ]; then
    echo "contract: ${launcher} is missing; run contract install git, or commit with --no-verify" >&2
    exit 1
  fi
  node "$checker" check --staged --quiet
)
contract_check || exit 1
`;
}

/** Each root in a repository has its own region, so that `--remove` leaves the other roots' regions. */
function markersFor(root: string): Markers {
  const folder = askGit(root, ['rev-parse', '--show-prefix']);
  return folder ? { begin: `${MARKERS.begin} ${folder}`, end: `${MARKERS.end} ${folder}` } : MARKERS;
}

export function preCommitScript(launcher: string, markers = MARKERS): string {
  return withRegion(SHEBANG, markers, checkScript(launcher), HOOK_LABEL, SHEBANG.length);
}

/** The hook's path, under `core.hooksPath` if set. Undefined outside a repository. */
function hookPath(root: string, name = 'pre-commit'): string | undefined {
  if (askGit(root, ['rev-parse', '--is-inside-work-tree']) !== 'true') return undefined;
  const top = workTreeOf(root);
  const folder = resolve(top, git(top, ['rev-parse', '--git-path', 'hooks']).toString().trimEnd());
  // Husky rewrites `.husky/_` at every install, and runs the scripts in `.husky` through sh.
  return join(folder.replace(/(?<=[\\/]\.husky)[\\/]_$/, ''), name);
}

function readScript(path: string | undefined): string | undefined {
  const bytes = path === undefined || !disk.realPath(path) ? undefined : readBytes(path);
  return bytes && isUtf8(bytes) ? bytes.toString() : undefined;
}

function isHuskyScript(path: string): boolean {
  return basename(dirname(path)) === '.husky' && disk.kindOf(join(dirname(path), '_', 'h')) !== undefined;
}

function isExecutable(path: string): boolean {
  return process.platform === 'win32' || isHuskyScript(path) || (statSync(path).mode & 0o100) !== 0;
}

function installedRegion(root: string, name?: string): string | undefined {
  const text = readScript(hookPath(root, name)) ?? '';
  const region = findRegion(text, markersFor(root), HOOK_LABEL);
  return region && text.slice(...region);
}

function installedText(root: string): string | undefined {
  return (
    installedRegion(root) ?? (hookPath(root) === undefined ? undefined : managedCall(workTreeOf(root), root)?.text)
  );
}

function install(root: string, rootLauncher: string): InstallStep[] {
  const path = hookPath(root);
  if (path === undefined) throw new SetupError('this folder is not in a git repository');
  if (/^(?:global|system)\t[/~]/.test(askGit(root, ['config', '--show-scope', 'core.hooksPath']) ?? '')) {
    throw new SetupError(
      'core.hooksPath is shared by all your repositories, and this hook would stop commits in the others; set one for this repository',
    );
  }
  const launcher = pathFrom(workTreeOf(root), resolve(root, rootLauncher));
  const manager = managerOf(readScript(path) ?? '');
  const mergeHook = join(dirname(path), MERGE_HOOK);
  return [
    ...(manager ? addToManager(manager, workTreeOf(root), launcher) : addRegion(path, root, launcher)),
    ...(managerOf(readScript(mergeHook) ?? '') ? [] : addRegion(mergeHook, root, launcher)),
  ];
}

function addRegion(path: string, root: string, launcher: string): InstallStep[] {
  const [kind, text, markers] = [disk.kindOf(path), readScript(path), markersFor(root)];
  const backup = path + BACKUP_SUFFIX;
  const script = preCommitScript(launcher, markers);
  if (!kind) return writeSteps(path, undefined, script + (disk.kindOf(backup) ? RUN_BACKUP : ''), true);
  // Our lines go right after the shebang, so they run even if the script later calls `exit`.
  const firstLine =
    text === undefined ? undefined : (SHELL_SHEBANG.exec(text)?.[0] ?? (isHuskyScript(path) ? '' : undefined));
  const isEditable = firstLine !== undefined && kind === 'file' && isExecutable(path);
  if (text !== undefined && (isEditable || findRegion(text, markers, HOOK_LABEL))) {
    return writeSteps(path, text, withRegion(text, markers, checkScript(launcher), HOOK_LABEL, firstLine?.length));
  }
  // A link, a disabled hook or a script in another language cannot be edited, so our hook calls a copy instead.
  if (disk.realPath(path) && isExecutable(path) && (text === undefined || READS_OWN_NAME.test(text))) {
    throw new SetupError(
      `${path} may act on its own name, so it cannot be moved aside; have it run: ${ownCommand('check --staged --quiet', workTreeOf(root))}`,
    );
  }
  // Copy first, then replace, so that git always finds a hook. A killed install may have left the copy already.
  const isCopied = disk.kindOf(backup) !== undefined;
  if (isCopied && readScript(backup) !== text) throw new SetupError(`${backup} is in the way; move or remove it`);
  return [
    ...(isCopied ? [] : [{ verb: 'create', path: backup, edits: [{ path, copyTo: backup }] } as const]),
    { verb: 'update', path, edits: [{ path, script: script + RUN_BACKUP }] },
  ];
}

function remove(root: string): InstallStep[] {
  const path = hookPath(root);
  if (path === undefined) return [];
  return [
    ...(removeRegion(path, root) ?? removeFromManagers(workTreeOf(root))),
    ...(removeRegion(join(dirname(path), MERGE_HOOK), root) ?? []),
  ];
}

/** Undefined if the script has no lines of ours. */
function removeRegion(path: string, root: string): InstallStep[] | undefined {
  const text = readScript(path);
  const region = text === undefined ? undefined : findRegion(text, markersFor(root), HOOK_LABEL);
  if (text === undefined || !region) return undefined;
  const rest = text.slice(0, region[0]) + text.slice(region[1]);
  if (rest === SHEBANG + RUN_BACKUP && disk.kindOf(path + BACKUP_SUFFIX)) {
    return [{ verb: 'update', path, edits: [{ path: path + BACKUP_SUFFIX, moveTo: path }] }];
  }
  return rest === SHEBANG ? [removeStep(path)] : writeSteps(path, text, rest);
}

/** Runs only our lines of the hook, against a temporary repository. The rest of the hook could do anything. */
function examineCommits(root: string): Diagnosis[] {
  const top = workTreeOf(root);
  const call = installedRegion(root) === undefined ? managedCall(top, root) : undefined;
  if (call) {
    const hasHook = disk.kindOf(hookPath(root) as string) !== undefined;
    const text = `git: ${pathFrom(top, call.file)} runs the check${hasHook ? '' : ', but this clone has no pre-commit hook yet'}`;
    return [{ status: hasHook ? 'ok' : 'note', text }];
  }
  if (!isExecutable(hookPath(root) as string))
    return [{ status: 'problem', text: 'git: the pre-commit hook is not executable, so git skips it' }];
  const lines = installedRegion(root) ?? '';
  const { status, stdout } = DoctorProject.run((project) => {
    project.plant();
    project.start('git', ['init', '-q'], project.root, '', {});
    project.start('git', ['add', '-f', '.'], project.root, '', {});
    // The checker is found as it would be here, and the rest runs in the temporary repository.
    const shims = `git() { case "$*" in *contract.json*) echo contract.json ;; *) command git "$@" ;; esac; }
node() { checker=$(cd "$(dirname "$1")" && pwd)/$(basename "$1"); shift; (unset GIT_DIR GIT_WORK_TREE GIT_PREFIX; cd "$TRIAL" && command node "$checker" "$@"); }`;
    return project.gitShell(`${shims}\n${lines}`, top, { TRIAL: project.root });
  });
  if (status === 1 && stdout.includes(PLANTED_FIELD))
    return [{ status: 'ok', text: 'git: the pre-commit hook stopped a planted fault' }];
  const text = `git: the pre-commit hook did not report a planted fault; run ${ownCommand('install git')}`;
  return [{ status: 'problem', text }];
}

function examineMerges(root: string): Diagnosis[] {
  if (installedRegion(root, MERGE_HOOK) !== undefined) return [];
  const manager = managerOf(readScript(hookPath(root, MERGE_HOOK)) ?? '');
  const text = manager
    ? `${manager.name} owns the ${MERGE_HOOK} hook, so merges are checked only if it runs the check there too`
    : `a merge with no conflict is not checked, since the ${MERGE_HOOK} hook is missing; run ${ownCommand('install git')}`;
  return [{ status: 'note', text: `git: ${text}` }];
}

export const gitHook: Integration = {
  name: 'git',
  nextSteps: ['Git does not share hooks, so run this once in each clone.'],
  installedText,
  install,
  remove,
  examine: (root) => [...examineCommits(root), ...examineMerges(root)],
};
