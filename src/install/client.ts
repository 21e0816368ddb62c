import { join } from 'node:path';
import type { Node } from 'jsonc-parser';
import type { Client, EventKind } from '../clients/client.js';
import type { Contract } from '../contract/contract.js';
import { Contracts } from '../contract/discover.js';
import { nodeAt, removeNode, replaceNode, treeOf } from '../documents/json/edit.js';
import { rootsBelow } from '../engine/governing-contract.js';
import { hasToolRules } from '../guard/tools.js';
import { CallLog } from '../hook/call-log.js';
import { deadlineAt } from '../hook/deadline.js';
import { Store } from '../hook/store.js';
import { quietly } from '../model/errors.js';
import { listed, show } from '../model/wording.js';
import { disk } from '../sources/disk.js';
import { ownCommand } from '../sources/own-command.js';
import { readTextFile } from '../sources/save.js';
import { eventsOf, projectHooks } from './commands.js';
import { DoctorProject, PLANTED } from './doctor-project.js';
import { rewrite } from './edit.js';
import type { Diagnosis, Integration } from './integration.js';
import { assertEditable, type InstalledHook, installedHooks, withHooks, withoutHooks } from './settings.js';

const NO_SETTINGS = '{}\n';

export function clientIntegration(client: Client): Integration {
  const { name, nextSteps, settingsFile } = client;

  function edit(root: string, change: (text: string) => string): ReturnType<Integration['install']> {
    const path = join(root, settingsFile);
    const before = readTextFile(path);
    const text = before?.trim() ? before : NO_SETTINGS;
    assertEditable(text, settingsFile);
    const after = change(text);
    assertEditable(after, `the edited ${settingsFile}`);
    return after === text ? [] : rewrite(path, before, after);
  }

  return {
    name,
    nextSteps,
    installed(root) {
      const text = readTextFile(join(root, settingsFile));
      return text?.includes('contract.cjs') ? text : undefined;
    },
    install: (root, launcher) =>
      edit(root, (text) =>
        withHooks(
          needsTranscript(root) ? withWideMatchers(client, text) : text,
          projectHooks(client, launcher, needsGuard(root) || hasGuard(client, text)),
          settingsFile,
        ),
      ),
    remove: (root) => edit(root, (text) => withoutHooks(text, settingsFile)),
    limits: (root) => blindSpotsOf(client, root),
    examine: (root) => [
      ...examineSettings(client, root),
      ...blindSpotsOf(client, root).map((text): Diagnosis => ({ verdict: 'note', text })),
      lastCall(client, root),
    ],
  };
}

/** False for a contract that does not load, which is a diagnosis of its own. */
function anyContract(root: string, test: (contract: Contract) => unknown): boolean {
  const contracts = new Contracts(disk, root);
  return [root, ...rootsBelow(root, contracts, disk)].some((folder) => {
    const contract = quietly(() => contracts.nearest(folder));
    return contract !== undefined && test(contract);
  });
}

function needsGuard(root: string): boolean {
  return anyContract(root, hasToolRules);
}

function needsTranscript(root: string): boolean {
  return anyContract(root, ({ transcriptUse }) => transcriptUse);
}

function blindSpotsOf({ title, unseenByHooks }: Client, root: string): string[] {
  return needsTranscript(root)
    ? [`No hook of ${title} sees ${unseenByHooks}, so $seen, $calls and ran do not either.`]
    : [];
}

/** A transcript needs to hear of every call, so a matcher that the person narrowed cannot stay. */
function withWideMatchers(client: Client, text: string): string {
  const narrow = installedHooks(text)
    .filter(({ event }) => client.events[event] === 'after tool')
    .map(matcherOf)
    .find((matcher) => matcher && !everyToolOf(client).every((tool) => lets(client, matcher.value, tool)));
  if (!narrow) return text;
  const hooks = nodeAt(narrow.parent?.parent as Node, 'hooks')?.children ?? [];
  // The person's own hooks in the group keep their matcher, and ours is added anew.
  const own = installedHooks(text).find(({ node }) => hooks.some(({ offset }) => offset === node.offset));
  return withWideMatchers(
    client,
    own && hooks.length > 1 ? removeNode(text, own.node) : replaceNode(text, narrow, '.*'),
  );
}

function matcherOf({ node }: InstalledHook): Node | undefined {
  const group = node.parent?.parent?.parent;
  return group && nodeAt(group, 'matcher');
}

function everyToolOf({ writingTools, readOnlyTools }: Client): string[] {
  return [...writingTools, ...readOnlyTools, 'mcp__server__tool'];
}

function hasGuard({ events }: Client, settings: string): boolean {
  return installedHooks(settings).some(({ event }) => events[event] === 'before tool');
}

function examineSettings(client: Client, root: string): Diagnosis[] {
  const { title, name, events, settingsFile } = client;
  const text = readTextFile(join(root, settingsFile)) ?? NO_SETTINGS;
  assertEditable(text, settingsFile);
  const hooks = installedHooks(text);
  const missing = eventsOf(client, needsGuard(root))
    .map(([event]) => event)
    .filter((event) => !hooks.some((hook) => hook.event === event));
  const silent = DoctorProject.run((project) =>
    Object.entries(events).flatMap(([event, kind]) =>
      hooks.filter((hook) => hook.event === event && !answers(client, hook, kind, project, root)).map(() => event),
    ),
  );
  const faults = [
    ...(isSwitchedOff(root, settingsFile) ? ['its settings turn all hooks off'] : []),
    ...hooks.flatMap((hook) => faultsInSetUp(client, hook, needsTranscript(root))),
    ...(missing.length > 0 ? [`no hook for ${listed(missing)}; run ${ownCommand('install')} ${name}`] : []),
    ...(silent.length > 0
      ? [`a planted fault brought no feedback at ${listed(silent)}; run ${ownCommand('install')} ${name}`]
      : []),
  ];
  if (faults.length > 0) return faults.map((fault) => ({ verdict: 'wrong', text: `${title}: ${fault}` }));
  return [
    { verdict: 'sound', text: `${title}: all ${hooks.length} hooks ran, and a planted fault came back as feedback` },
  ];
}

/** Runs the installed command as the client would. The events come in the order of a turn. */
function answers(client: Client, hook: InstalledHook, kind: EventKind, project: DoctorProject, root: string): boolean {
  const { event, command, args } = hook;
  const write = kind.endsWith('tool') ? client.sampleWrite(project.plant()) : {};
  const payload = JSON.stringify({ hook_event_name: event, session_id: 'doctor', cwd: project.root, ...write });
  const variables = client.rootVariable ? { [client.rootVariable]: root } : {};
  // With `args` there is no shell, and the client itself fills in its variable.
  const words = args?.map((arg) => arg.replaceAll(`\${${client.rootVariable}}`, () => root));
  const { status, stdout } = words
    ? project.start(command, words, root, payload, variables)
    : project.shell(command, root, payload, variables);
  if (status !== 0) return false;
  if (kind === 'turn start') return stdout === '';
  return stdout.startsWith('{') && stdout.includes(PLANTED);
}

/** Finds faults in the matcher and the timeout, which the user may have edited and `install` does not reset. */
function faultsInSetUp(client: Client, hook: InstalledHook, needsEveryTool: boolean): string[] {
  const { event, node } = hook;
  const kind = Object.hasOwn(client.events, event) ? client.events[event] : undefined;
  if (kind === undefined) return [];
  const wanted = needsEveryTool
    ? everyToolOf(client)
    : [...client.writingTools, ...(kind === 'before tool' ? client.readOnlyTools : [])];
  const missed = kind.endsWith('tool') ? wanted.filter((tool) => !lets(client, matcherOf(hook)?.value, tool)) : [];
  const timeout: unknown = nodeAt(node, 'timeout')?.value;
  const filter: unknown = nodeAt(node, 'if')?.value;
  const least = deadlineAt(kind) * client.timeoutUnits;
  return [
    ...(missed.length > 0 ? [`the matcher of ${event} leaves out ${listed(missed)}; set it to ".*"`] : []),
    ...(typeof filter === 'string' && filter !== ''
      ? [`${event} has "if": ${show(filter)}, which keeps the hook from seeing most events; remove it`]
      : []),
    ...(typeof timeout === 'number' && timeout < least
      ? [`the timeout of ${event} is ${timeout}, which can end a check unseen; set it above ${least}`]
      : []),
  ];
}

/** Whether a client would run a hook with this matcher for the tool. */
function lets({ hasListMatchers }: Client, matcher: unknown, tool: string): boolean {
  if (typeof matcher !== 'string' || matcher === '*' || matcher === '') return true;
  if (hasListMatchers && /^[\w ,|-]+$/.test(matcher)) return matcher.split(/[,|]/).some((name) => name.trim() === tool);
  try {
    return new RegExp(matcher).test(tool);
  } catch {
    return false;
  }
}

function isSwitchedOff(root: string, settingsFile: string): boolean {
  return [settingsFile, settingsFile.replace(/\.json$/, '.local.json')].some((file) => {
    const top = treeOf(readTextFile(join(root, file))?.trim() || NO_SETTINGS);
    return nodeAt(top, 'disableAllHooks')?.value === true || nodeAt(top, 'hooksConfig', 'enabled')?.value === false;
  });
}

function lastCall({ name, title, nextSteps }: Client, root: string): Diagnosis {
  const time = new CallLog(Store.open(), root).lastCall(name);
  const text =
    time === undefined
      ? `has not called the hook here lately. ${nextSteps.join(' ')}`
      : `last called the hook at ${new Date(time).toISOString()}`;
  return { verdict: 'note', text: `${title} ${text}` };
}
