// The commands that a client runs as hooks. Change them rarely: Codex skips a changed hook until it is approved again.
import type { Client, CommandForm, EventKind, SettingsForm } from '../../agent/clients/client.js';
import { deadlineSecondsFor } from '../../agent/hook/deadline.js';
import { escapeControls } from '../../model/wording.js';
import { SetupError } from '../../util/errors.js';

export const CHECKER_MISSING =
  'contract: the checker is missing or damaged, so nothing is checked. Run contract doctor.';

type Hook = Readonly<Record<string, unknown>>;

/** Returns the path. Throws unless it is safe between double quotes in any shell, and in YAML. */
export function quotable(path: string): string {
  if (!/["'`$\\!\n]/.test(path)) return path;
  throw new SetupError(
    `the path ${escapeControls(path)} holds a character that a hook's command cannot; rename the folder`,
  );
}

export function eventsOf({ events }: Client, leftOut: readonly EventKind[]): [string, EventKind][] {
  return Object.entries(events).filter(([, kind]) => !leftOut.includes(kind));
}

/** The hook for each event. `launcher` is relative to the folder in the client's `rootVariable`. */
export function hooksFor(client: Client, launcher: string, leftOut: readonly EventKind[] = []): Record<string, Hook> {
  const { commands, timeoutKey, timeoutUnits, atStop } = client.settings as SettingsForm;
  const hooks = eventsOf(client, leftOut).map(([event, kind]): [string, Hook] => [
    event,
    {
      type: 'command',
      ...Object.fromEntries(
        Object.entries(commands).map(([key, form]) => [key, commandFor(client, kind, form, quotable(launcher))]),
      ),
      // Longer than the hook's own deadline, so that the hook can report a timeout itself.
      [timeoutKey]: (deadlineSecondsFor(kind) + 10) * timeoutUnits,
      ...(kind === 'stop' && atStop),
    },
  ]);
  return Object.fromEntries(hooks);
}

function commandFor(client: Client, kind: EventKind, form: CommandForm, launcher: string): string {
  const call = `node -e "${loaderFor(client, kind)}" "${launcher}" hook --agent ${client.name}`;
  return form === 'portable' ? `${call}; exit 0` : call;
}

/**
 * Shells differ in their syntax for variables and fallbacks, so JavaScript finds the checker, and fails open if it is
 * missing. The script must contain no double quote, dollar, backtick or percent sign.
 */
function loaderFor({ rootVariable, settingsFile, outputFor }: Client, kind: EventKind): string {
  const notice = `console.log(JSON.stringify(${outputFor({ notice: CHECKER_MISSING }, '').trim().replaceAll('"', "'")}))`;
  // Cursor, which runs Claude Code's hooks too, blocks a tool if its hook prints nothing.
  const otherwise = kind === 'session start' ? notice : kind === 'before tool' ? "console.log('{}')" : '{}';
  const search = `let d = process.cwd(); while (!fs.existsSync(d + '/${settingsFile}') && d != path.dirname(d)) d = path.dirname(d); `;
  const root = rootVariable ? `process.env.${rootVariable} ?? ''` : 'd';
  return `process.on('uncaughtException', () => ${otherwise}); ${rootVariable ? '' : search}require(path.resolve(${root}, process.argv[1]))`;
}

/** How `install`, `--remove` and `doctor` recognise our hooks. Takes a command, or JSON that contains a command. */
export function runsHook(text: unknown): text is string {
  return typeof text === 'string' && /[\\/]contract\.cjs[\\",\s]+hook[",\s]+--agent\b/.test(text);
}

// Both regexes match one step of a command, after each double-quoted string is replaced by `_`.
const HOOK_STEP = /^node (?:-e _ )?\S+ hook --agent \w+(?: 2>\/dev\/null)?$/;
const STEP_WITHOUT_PROGRAM = /^(?:|sh -c|(?:while )?\[ .* \]|(?:do )?\w+=\S*|done|echo _|true|exit 0)$/;

/** Whether the command has a prefix, or runs any program but the checker. Replacing such a command would lose work. */
export function hasUserParts(command: string): boolean {
  const steps = command.replace(/"(?:\\.|[^"\\])*"/g, '_').split(/[;&|'\n]/);
  const isOurs = (step: string): boolean => HOOK_STEP.test(step) || STEP_WITHOUT_PROGRAM.test(step);
  return !/^(?:node|sh) /.test(command) || !steps.every((step) => isOurs(step.trim()));
}

/** Changes only the checker's path from the root. A variable that names the root stays in front. */
export function withLauncher(command: string, launcher: string): string {
  return command.replace(/(?<="(?:\$\{?\w+\}?\/)?)[^"$/][^"$]*\/contract\.cjs(?=" hook)/, () => launcher);
}
