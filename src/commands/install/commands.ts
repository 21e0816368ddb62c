// The commands that a client runs as hooks. They must stay the same from version to version: Codex asks for trust
// again when one changes.
import type { Client, CommandForm, EventKind, SettingsForm } from '../../agent/clients/client.js';
import { deadlineAt } from '../../agent/hook/deadline.js';
import { escapeControls } from '../../model/wording.js';
import { SetupError } from '../../util/errors.js';

export const GONE = 'contract: the checker is missing or damaged, so nothing is checked. Run contract doctor.';

export type Hook = Readonly<Record<string, unknown>>;

/** A path that can stand between double quotes in any shell, and in YAML. */
export function quotable(path: string): string {
  if (!/["'`$\\!\n]/.test(path)) return path;
  throw new SetupError(
    `the path ${escapeControls(path)} holds a character that a hook's command cannot; rename the folder`,
  );
}

/** A hook before every tool costs time, so it is only for a contract that `guards` them. */
export function eventsOf({ events }: Client, guards: boolean): [string, EventKind][] {
  return Object.entries(events).filter(([, kind]) => guards || kind !== 'before tool');
}

/** For each event, what the client's settings must list. `launcher` is from the folder in its `rootVariable`. */
export function hooksFor(client: Client, launcher: string, guards = true): Record<string, Hook> {
  const { commands, timeoutKey, timeoutUnits, atStop } = client.settings as SettingsForm;
  const hooks = eventsOf(client, guards).map(([event, kind]): [string, Hook] => [
    event,
    {
      type: 'command',
      ...Object.fromEntries(
        Object.entries(commands).map(([key, form]) => [key, commandFor(client, kind, form, quotable(launcher))]),
      ),
      // Longer than the hook's own deadline, so that the hook can report a timeout itself.
      [timeoutKey]: (deadlineAt(kind) + 10) * timeoutUnits,
      ...(kind === 'stop' && atStop),
    },
  ]);
  return Object.fromEntries(hooks);
}

function commandFor(client: Client, kind: EventKind, form: CommandForm, launcher: string): string {
  const call = `hook --agent ${client.name}`;
  if (form !== 'sh')
    return `node -e "${loaderFor(client, kind)}" "${launcher}" ${call}${form === 'portable' ? '; exit 0' : ''}`;
  const search = `d=$PWD; while [ -n "$d" ] && [ ! -f "$d/${client.settingsFile}" ]; do d=\${d%/*}; done`;
  const otherwise = kind === 'session start' ? `echo "{\\"systemMessage\\":\\"${GONE}\\"}"` : 'true';
  return `sh -c '${search}; node "$d/${launcher}" ${call} 2>/dev/null || ${otherwise}'`;
}

/**
 * Shells agree neither on variables nor on "or else", so JavaScript finds the checker and does without it.
 * It must hold no double quote, dollar, backtick or percent sign.
 */
function loaderFor({ rootVariable, settingsFile, outputFor }: Client, kind: EventKind): string {
  const notice = `console.log(JSON.stringify(${outputFor({ notice: GONE }, '').trim().replaceAll('"', "'")}))`;
  // Cursor, which runs Claude Code's hooks too, blocks a tool if its hook prints nothing.
  const otherwise = kind === 'session start' ? notice : kind === 'before tool' ? "console.log('{}')" : '{}';
  const search = `let d = process.cwd(); while (!fs.existsSync(d + '/${settingsFile}') && d != path.dirname(d)) d = path.dirname(d); `;
  const root = rootVariable ? `process.env.${rootVariable} ?? ''` : 'd';
  return `process.on('uncaughtException', () => ${otherwise}); ${rootVariable ? '' : search}require(path.resolve(${root}, process.argv[1]))`;
}

/** Whether the command runs the hook as `install` would. */
export function isOurCommand(command: unknown): command is string {
  return typeof command === 'string' && /\/contract\.cjs" hook --agent /.test(command);
}

/** What `install` wrote for the command at any time, with any path to the checker. */
const OUR_COMMAND = (() => {
  const call = String.raw`"[^"]*" hook --agent \w+`;
  const shForm = String.raw`node ${call} 2>/dev/null \|\| (?:true|echo "\{\\"systemMessage\\":\\"[\w:,. ]*\\"\}")`;
  const search = String.raw`d=\$PWD; while \[ -n "\$d" \] && \[ ! -f "[^"]*" \]; do d=\$\{d%/\*\}; done`;
  return String.raw`sh -c '${search}; ${shForm}'|${shForm}|node -e "process\.on[^"]*" ${call}(?:; exit 0)?`;
})();

/** Whether the person has added commands or variables of their own to ours. */
export function hasOwnParts(command: string): boolean {
  return !new RegExp(`^(?:${OUR_COMMAND})$`).test(command);
}

/** The command as it should now be. The person's prefix stays. With any other part of theirs, only the path changes. */
export function renewed(command: string, fresh: string, client: Client, launcher: string): string {
  const [, prefix] = new RegExp(`^(.*?)(?:${OUR_COMMAND})$`, 's').exec(command) ?? [];
  return prefix === undefined || (prefix !== '' && fresh.startsWith('sh -c'))
    ? withLauncher(command, client, launcher)
    : prefix + fresh;
}

/** The command with another path to the checker, and all else as it is. */
function withLauncher(command: string, { rootVariable }: Client, launcher: string): string {
  const root = command.includes('process.argv[1]') ? '' : rootVariable ? `\${${rootVariable}}/` : '$d/';
  return command.replace(/"[^"]*\/contract\.cjs"/, () => `"${root}${launcher}"`);
}
