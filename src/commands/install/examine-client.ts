// The checks that `doctor` runs on one client's hooks.

import { join } from 'node:path';
import type { Client, EventKind, SettingsForm } from '../../agent/clients/client.js';
import { kindOfEvent } from '../../agent/clients/events.js';
import { CallLog } from '../../agent/hook/call-log.js';
import { deadlineSecondsFor } from '../../agent/hook/deadline.js';
import { DiskStore } from '../../cache/disk-store.js';
import { ownCommand } from '../../files/own-command.js';
import { readTextFile } from '../../files/save.js';
import { nodeAt, treeOf } from '../../formats/json/edit.js';
import { listed, show } from '../../model/wording.js';
import { groupBy } from '../../util/collections.js';
import { eventsOf } from './commands.js';
import { DoctorProject, PLANTED_FIELD } from './doctor-project.js';
import type { Diagnosis } from './integration.js';
import { everyToolOf, toolsMissedBy } from './matchers.js';
import { blindSpotsOf, needlessEvents, needsEveryCall } from './needs.js';
import { assertEditable, type InstalledHook, installedHooks } from './settings.js';

/** How the client starts a hook. Without `args`, the command goes to a shell. */
interface HookCall {
  readonly event: string;
  readonly command: string;
  readonly args?: readonly string[] | undefined;
}

export function examineSettings(client: Client, root: string): Diagnosis[] {
  const { name, settingsFile } = client;
  const text = readTextFile(join(root, settingsFile)) ?? '{}';
  assertEditable(text, settingsFile);
  const hooks = installedHooks(text);
  const missing = eventsOf(client, needlessEvents(root))
    .map(([event]) => event)
    .filter((event) => !hooks.some((hook) => hook.event === event));
  const calls = hooks.map(({ event, commands, args }) => ({ event, args, command: platformCommand(client, commands) }));
  return diagnose(client, root, calls, [
    ...(isSwitchedOff(root, settingsFile) ? ['its settings turn all hooks off'] : []),
    ...Object.keys(client.settings?.header ?? {}).flatMap((key) =>
      nodeAt(treeOf(text), key) ? [] : `its settings lack "${key}"; run ${ownCommand('install')} ${name}`,
    ),
    ...[...groupBy(hooks, ({ event }) => event)].flatMap(([event, own]) =>
      faultsInMatchers(client, event, own, needsEveryCall(root)),
    ),
    ...hooks.flatMap((hook) => faultsInHookKeys(client, hook)),
    ...(missing.length > 0 ? [`no hook for ${listed(missing)}; run ${ownCommand('install')} ${name}`] : []),
  ]);
}

/** Where a client has two keys for the command, the second is for Windows. */
function platformCommand({ settings }: Client, commands: InstalledHook['commands']): string {
  const key = Object.keys((settings as SettingsForm).commands).at(process.platform === 'win32' ? -1 : 0);
  return commands[key as string] ?? commands.command ?? 'exit 1';
}

/** Runs the hooks in the order of a turn. `knownFaults` were found without running them. */
export function diagnose(
  client: Client,
  root: string,
  calls: readonly HookCall[],
  knownFaults: readonly string[],
): Diagnosis[] {
  const { title, name, events } = client;
  const silentEvents = DoctorProject.run((project) =>
    Object.entries(events).flatMap(([event, kind]) =>
      calls.filter((call) => call.event === event && !tryHook(client, call, kind, project, root)).map(() => event),
    ),
  );
  const faults = [
    ...knownFaults,
    ...(silentEvents.length > 0
      ? [`a planted fault brought no feedback at ${listed(silentEvents)}; run ${ownCommand('install')} ${name}`]
      : []),
  ];
  if (faults.length > 0) return faults.map((fault) => ({ status: 'problem', text: `${title}: ${fault}` }));
  return [{ status: 'ok', text: `${title}: all ${calls.length} hooks ran, and a planted fault came back as feedback` }];
}

function tryHook(
  client: Client,
  { event, command, args }: HookCall,
  kind: EventKind,
  project: DoctorProject,
  root: string,
): boolean {
  const write = kind.endsWith('tool') ? client.sampleWrite(project.plant()) : {};
  const payload = JSON.stringify({ hook_event_name: event, session_id: 'doctor', cwd: project.root, ...write });
  const variables = client.rootVariable ? { [client.rootVariable]: root } : {};
  // With `args` there is no shell, and the client itself fills in its variable.
  const words = args?.map((arg) => arg.replaceAll(`\${${client.rootVariable}}`, () => root));
  const { status, stdout } = words
    ? project.start(command, words, root, payload, variables)
    : project.shell(command, root, payload, variables);
  if (status !== 0) return false;
  if (kind === 'turn start' || kind === 'message')
    return ['', client.outputFor({}, event), client.outputFor({}, '')].includes(stdout);
  return stdout.startsWith('{') && stdout.includes(PLANTED_FIELD);
}

/** The user may have narrowed a matcher, or split the tools among several hooks. */
function faultsInMatchers(
  client: Client,
  event: string,
  hooks: readonly InstalledHook[],
  needsEveryTool: boolean,
): string[] {
  const kind = kindOfEvent(client, event);
  if (!kind?.endsWith('tool')) return [];
  const wanted = needsEveryTool
    ? everyToolOf(client)
    : [...client.writingTools, ...(kind === 'before tool' ? client.readOnlyTools : [])];
  const missed = hooks.reduce((tools, hook) => toolsMissedBy(hook, client, tools), wanted);
  return missed.length > 0 ? [`the matcher of ${event} leaves out ${listed(missed)}; set it to ".*"`] : [];
}

/** Faults in the keys that the user may have edited, and that `install` does not reset. */
function faultsInHookKeys(client: Client, { event, node }: InstalledHook): string[] {
  const kind = kindOfEvent(client, event);
  if (kind === undefined) return [];
  const { timeoutKey, timeoutUnits } = client.settings as SettingsForm;
  const timeout: unknown = nodeAt(node, timeoutKey)?.value;
  const filter: unknown = nodeAt(node, 'if')?.value;
  const minTimeout = deadlineSecondsFor(kind) * timeoutUnits;
  return [
    ...(nodeAt(node, 'async')?.value === true
      ? [`${event} has "async": true, so the client does not wait for its answer; remove it`]
      : []),
    ...(nodeAt(node, 'loop_limit')?.value === 0
      ? [`${event} has "loop_limit": 0, so the agent is never sent back; set it to null`]
      : []),
    ...(typeof filter === 'string' && filter !== ''
      ? [`${event} has "if": ${show(filter)}, which keeps the hook from seeing most events; remove it`]
      : []),
    ...(typeof timeout === 'number' && timeout < minTimeout
      ? [`the timeout of ${event} is ${timeout}, which can end a check unseen; set it above ${minTimeout}`]
      : []),
  ];
}

function isSwitchedOff(root: string, settingsFile: string): boolean {
  return [settingsFile, settingsFile.replace(/\.json$/, '.local.json')].some((file) => {
    const top = treeOf(readTextFile(join(root, file))?.trim() || '{}');
    return nodeAt(top, 'disableAllHooks')?.value === true || nodeAt(top, 'hooksConfig', 'enabled')?.value === false;
  });
}

export function notesOnClient(client: Client, root: string): Diagnosis[] {
  const { name, title, nextSteps } = client;
  const time = new CallLog(DiskStore.open(), root).lastCall(name);
  const lastCall =
    time === undefined
      ? `${title} has not called the hook here lately. ${nextSteps.join(' ')}`
      : `${title} last called the hook at ${new Date(time).toISOString()}`;
  return [...blindSpotsOf(client, root), lastCall].map((text) => ({ status: 'note', text }));
}
