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
import { DoctorProject, PLANTED } from './doctor-project.js';
import { type InstallStep, removal, rewriteText } from './edit.js';
import { addToManager, MARKERS, managedCall, managerOf, removeFromManagers } from './hook-managers.js';
import type { Diagnosis, Integration } from './integration.js';
import { findRegion, type Markers, withRegion } from './region.js';

const NAME = 'the git hook';
/** Git does not run `pre-commit` for a merge that has no conflict. */
const MERGE_HOOK = 'pre-merge-commit';
const SHEBANG = '#!/bin/sh\n';
const SHELL_SHEBANG = /^#!\s*\S*\/(?:env +(?:-S +)?)?(?:ba|da|z|k|a)?sh\b[^\r\n]*\n/;
const READS_OWN_NAME = /basename|\$\{0##|(?:argv\[[01]\]|__file__)\)\.(?:name|stem)/i;
const SET_ASIDE = '.before-contract';
const RUN_SET_ASIDE = `if [ -x "$0${SET_ASIDE}" ]; then exec "$0${SET_ASIDE}" "$@"; fi\n`;

/**
 * `launcher` is from the top of the work tree. If the file is missing, a sparse checkout takes it from the index, and
 * a linked work tree from the main one. All branches share the hook, so a branch that never had a contract passes.
 */
function gateScript(launcher: string): string {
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

/** Each root of a repository has a region of its own, so that removing one leaves the others. */
function markersFor(root: string): Markers {
  const folder = askGit(root, ['rev-parse', '--show-prefix']);
  return folder ? { begin: `${MARKERS.begin} ${folder}`, end: `${MARKERS.end} ${folder}` } : MARKERS;
}

export function preCommitScript(launcher: string, markers = MARKERS): string {
  return withRegion(SHEBANG, markers, gateScript(launcher), NAME, SHEBANG.length);
}

/** Where git looks for the hook, by `core.hooksPath` if that is set. Undefined outside a repository. */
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

function installedGate(root: string, name?: string): string | undefined {
  const text = readScript(hookPath(root, name)) ?? '';
  const region = findRegion(text, markersFor(root), NAME);
  return region && text.slice(...region);
}

function installed(root: string): string | undefined {
  return installedGate(root) ?? (hookPath(root) === undefined ? undefined : managedCall(workTreeOf(root), root)?.text);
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
    ...(manager ? addToManager(manager, workTreeOf(root), launcher) : addGate(path, root, launcher)),
    ...(managerOf(readScript(mergeHook) ?? '') ? [] : addGate(mergeHook, root, launcher)),
  ];
}

function addGate(path: string, root: string, launcher: string): InstallStep[] {
  const [kind, text, markers] = [disk.kindOf(path), readScript(path), markersFor(root)];
  const aside = path + SET_ASIDE;
  const script = preCommitScript(launcher, markers);
  if (!kind) return rewriteText(path, undefined, script + (disk.kindOf(aside) ? RUN_SET_ASIDE : ''), true);
  // Our lines go right after the shebang, so they run even if the script later calls `exit`.
  const firstLine =
    text === undefined ? undefined : (SHELL_SHEBANG.exec(text)?.[0] ?? (isHuskyScript(path) ? '' : undefined));
  const isEditable = firstLine !== undefined && kind === 'file' && isExecutable(path);
  if (text !== undefined && (isEditable || findRegion(text, markers, NAME))) {
    return rewriteText(path, text, withRegion(text, markers, gateScript(launcher), NAME, firstLine?.length));
  }
  // A link, a disabled hook or a script in another language cannot take our lines, so our hook calls a copy of it.
  if (disk.realPath(path) && isExecutable(path) && (text === undefined || READS_OWN_NAME.test(text))) {
    throw new SetupError(
      `${path} may act on its own name, so it cannot be moved aside; have it run: ${ownCommand('check --staged --quiet', workTreeOf(root))}`,
    );
  }
  // Copy first, then replace, so that git always finds a hook. A killed install may have left the copy already.
  const isCopied = disk.kindOf(aside) !== undefined;
  if (isCopied && readScript(aside) !== text) throw new SetupError(`${aside} is in the way; move or remove it`);
  return [
    ...(isCopied ? [] : [{ verb: 'create', path: aside, edits: [{ path, copyTo: aside }] } as const]),
    { verb: 'update', path, edits: [{ path, script: script + RUN_SET_ASIDE }] },
  ];
}

function remove(root: string): InstallStep[] {
  const path = hookPath(root);
  if (path === undefined) return [];
  return [
    ...(removeGate(path, root) ?? removeFromManagers(workTreeOf(root))),
    ...(removeGate(join(dirname(path), MERGE_HOOK), root) ?? []),
  ];
}

/** Undefined if the script has no lines of ours. */
function removeGate(path: string, root: string): InstallStep[] | undefined {
  const text = readScript(path);
  const region = text === undefined ? undefined : findRegion(text, markersFor(root), NAME);
  if (text === undefined || !region) return undefined;
  const rest = text.slice(0, region[0]) + text.slice(region[1]);
  if (rest === SHEBANG + RUN_SET_ASIDE && disk.kindOf(path + SET_ASIDE)) {
    return [{ verb: 'update', path, edits: [{ path: path + SET_ASIDE, moveTo: path }] }];
  }
  return rest === SHEBANG ? [removal(path)] : rewriteText(path, text, rest);
}

/** Runs only our lines of the hook, against a temporary repository. The rest of the hook could do anything. */
function examineCommits(root: string): Diagnosis[] {
  const top = workTreeOf(root);
  const call = installedGate(root) === undefined ? managedCall(top, root) : undefined;
  if (call) {
    const hasHook = disk.kindOf(hookPath(root) as string) !== undefined;
    const text = `git: ${pathFrom(top, call.file)} runs the check${hasHook ? '' : ', but this clone has no pre-commit hook yet'}`;
    return [{ verdict: hasHook ? 'sound' : 'note', text }];
  }
  if (!isExecutable(hookPath(root) as string))
    return [{ verdict: 'wrong', text: 'git: the pre-commit hook is not executable, so git skips it' }];
  const lines = installedGate(root) ?? '';
  const { status, stdout } = DoctorProject.run((project) => {
    project.plant();
    project.start('git', ['init', '-q'], project.root, '', {});
    project.start('git', ['add', '-f', '.'], project.root, '', {});
    // The checker is found as it would be here, and the rest runs in the temporary repository.
    const inTrial = `git() { case "$*" in *contract.json*) echo contract.json ;; *) command git "$@" ;; esac; }
node() { checker=$(cd "$(dirname "$1")" && pwd)/$(basename "$1"); shift; (unset GIT_DIR GIT_WORK_TREE GIT_PREFIX; cd "$TRIAL" && command node "$checker" "$@"); }`;
    return project.gitShell(`${inTrial}\n${lines}`, top, { TRIAL: project.root });
  });
  if (status === 1 && stdout.includes(PLANTED))
    return [{ verdict: 'sound', text: 'git: the pre-commit hook stopped a planted fault' }];
  const text = `git: the pre-commit hook did not report a planted fault; run ${ownCommand('install git')}`;
  return [{ verdict: 'wrong', text }];
}

function examineMerges(root: string): Diagnosis[] {
  if (installedGate(root, MERGE_HOOK) !== undefined) return [];
  const manager = managerOf(readScript(hookPath(root, MERGE_HOOK)) ?? '');
  const text = manager
    ? `${manager.name} owns the ${MERGE_HOOK} hook, so merges are checked only if it runs the check there too`
    : `a merge with no conflict is not checked, since the ${MERGE_HOOK} hook is missing; run ${ownCommand('install git')}`;
  return [{ verdict: 'note', text: `git: ${text}` }];
}

export const gitHook: Integration = {
  name: 'git',
  nextSteps: ['Git does not share hooks, so run this once in each clone.'],
  installed,
  install,
  remove,
  examine: (root) => [...examineCommits(root), ...examineMerges(root)],
};
