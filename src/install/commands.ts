import type { Client, EventKind } from '../clients/client.js';
import { deadlineAt } from '../hook/deadline.js';
import { SetupError } from '../model/errors.js';
import { escapeControls } from '../model/wording.js';

// These texts must stay the same from version to version: Codex asks for trust again when a command changes.

const GONE = `{\\"systemMessage\\":\\"contract: the checker is missing or damaged, so nothing is checked. Run contract doctor.\\"}`;

export interface HookGroup {
  readonly matcher?: string;
  readonly hooks: readonly [{ readonly type: 'command'; readonly command: string; readonly timeout: number }];
}

/** A path that can stand between double quotes in any shell, and in YAML. */
export function quotable(path: string): string {
  if (!/["'`$\\!\n]/.test(path)) return path;
  throw new SetupError(
    `the path ${escapeControls(path)} holds a character that a hook's command cannot; rename the folder`,
  );
}

/** Runs `launcher`, a quoted shell word. It exits 0 whatever happens, since some clients deny the tool otherwise. */
export function hookCommand(client: Client, kind: EventKind, launcher: string): string {
  return `node ${launcher} hook --agent ${client.name} 2>/dev/null || ${kind === 'session start' ? `echo "${GONE}"` : 'true'}`;
}

/** `launcher` is from the root. A client that does not say where that is gets a search upward for its settings. */
function projectCommand(client: Client, kind: EventKind, launcher: string): string {
  const { rootVariable, settingsFile } = client;
  if (rootVariable) return hookCommand(client, kind, `"\${${rootVariable}}/${quotable(launcher)}"`);
  const search = `d=$PWD; while [ -n "$d" ] && [ ! -f "$d/${settingsFile}" ]; do d=\${d%/*}; done`;
  return `sh -c '${search}; ${hookCommand(client, kind, `"$d/${quotable(launcher)}"`)}'`;
}

/** A hook before every tool costs time, so it is only for a contract that `guards` them. */
export function eventsOf({ events }: Client, guards: boolean): [string, EventKind][] {
  return Object.entries(events).filter(([, kind]) => guards || kind !== 'before tool');
}

/** For each of the client's events, the group of hooks that it needs. */
export function hookGroups(
  client: Client,
  commandFor: (kind: EventKind) => string,
  guards = true,
): Record<string, HookGroup> {
  const groups = eventsOf(client, guards).map(([event, kind]): [string, HookGroup] => {
    // Longer than the hook's own deadline, so that the hook can report a timeout itself.
    const seconds = deadlineAt(kind) + 10;
    const hooks = [{ type: 'command', command: commandFor(kind), timeout: seconds * client.timeoutUnits }] as const;
    return [event, kind.endsWith('tool') ? { matcher: '.*', hooks } : { hooks }];
  });
  return Object.fromEntries(groups);
}

export function projectHooks(client: Client, launcher: string, guards = true): Record<string, HookGroup> {
  return hookGroups(client, (kind) => projectCommand(client, kind, launcher), guards);
}

/** Whether the person has added commands or variables of their own around ours. */
export function hasOwnParts(command: string): boolean {
  return (
    !/^(?:node "|sh -c 'd=\$PWD; )/.test(command) || !/ 2>\/dev\/null \|\| (?:true|echo "\{.*\}")'?$/.test(command)
  );
}

/** The command as it should now be. In one with parts of the person's own, only the checker's path changes. */
export function renewed(command: string, fresh: string): string {
  const launcher = /"[^"]*\/contract\.cjs"/;
  return hasOwnParts(command) ? command.replace(launcher, (old) => launcher.exec(fresh)?.[0] ?? old) : fresh;
}

/** Whether the command runs the hook as `install` would. */
export function isOurCommand(command: unknown): command is string {
  return typeof command === 'string' && /\/contract\.cjs" hook --agent /.test(command);
}
