import type { Node } from 'jsonc-parser';
import type { Client, EventKind, SettingsForm } from '../../agent/clients/client.js';
import { appendTo, isBlank, nodeAt, removeNode, replaceNode, treeOf } from '../../formats/json/edit.js';
import { parseJson } from '../../formats/json/read.js';
import { isReadFailure } from '../../formats/reader.js';
import { DEFAULT_LIMITS } from '../../model/limits.js';
import { show } from '../../model/wording.js';
import { SetupError } from '../../util/errors.js';
import { Lines } from '../../util/lines.js';
import { hasUserParts, hooksFor, runsHook, withLauncher } from './commands.js';

/** One of our hooks in a settings file. */
export interface InstalledHook {
  readonly event: string;
  /** The object that holds the commands. */
  readonly node: Node;
  /** The element of the event's list: the hook itself, or its group. */
  readonly element: Node;
  /** The commands that run the checker's hook, by their key. */
  readonly commands: Readonly<Record<string, string>>;
  /** Set if the client runs the command without a shell. */
  readonly args?: readonly string[];
}

/** Throws a SetupError unless the settings can be edited safely. */
export function assertEditable(text: string, name: string): void {
  const refuse = (offset: number, reason: string): never => {
    throw new SetupError(`${name}:${new Lines(text).positionAt(offset).line}: ${reason}. The file is left as it is.`);
  };
  try {
    const [duplicate] = parseJson(text.replace(/^\ufeff/, ' '), DEFAULT_LIMITS.depth, { relaxed: true }).duplicates;
    if (duplicate) refuse(duplicate.offset, `the key ${show(duplicate.key)} comes twice`);
  } catch (error) {
    if (isReadFailure(error)) refuse(error.offset, error.message);
    throw error;
  }
  const top = treeOf(text);
  const notAnObject = [top, nodeAt(top, 'hooks')].find((node) => node && node.type !== 'object');
  if (notAnObject) refuse(notAnObject.offset, `${notAnObject === top ? 'the settings' : '"hooks"'} must be an object`);
}

export function installedHooks(text: string): InstalledHook[] {
  return (nodeAt(treeOf(text), 'hooks')?.children ?? []).flatMap(({ children: [key, list] = [] }) =>
    (list?.type === 'array' ? (list.children ?? []) : []).flatMap((element) =>
      (nodeAt(element, 'hooks')?.children ?? [element]).flatMap((node): InstalledHook[] => {
        const hook = { event: String(key?.value), node, element };
        const command: unknown = nodeAt(node, 'command')?.value;
        const args = nodeAt(node, 'args')?.children?.map(({ value }) => String(value));
        if (typeof command === 'string' && args?.[1] === 'hook' && runsHook(args.join(' ')))
          return [{ ...hook, commands: { command }, args }];
        const members = (node.children ?? []).map(({ children: [name, value] = [] }) => [name?.value, value?.value]);
        const ours = members.filter(([, value]) => runsHook(value));
        return ours.length > 0 ? [{ ...hook, commands: Object.fromEntries(ours) }] : [];
      }),
    ),
  );
}

/** Adds missing hooks and replaces our commands. A timeout or matcher that the user changed stays. */
export function withHooks(text: string, client: Client, launcher: string, leftOut: readonly EventKind[] = []): string {
  const { commands, hasGroups } = client.settings as SettingsForm;
  let edited = text;
  for (const [event, hook] of Object.entries(hooksFor(client, launcher, leftOut))) {
    const installed = (): InstalledHook[] => installedHooks(edited).filter((each) => each.event === event);
    const group = { ...(client.events[event]?.endsWith('tool') && { matcher: '.*' }), hooks: [hook] };
    if (installed().length === 0) edited = withElement(edited, event, hasGroups ? group : hook, client.settingsFile);
    // Last hook first, so that an edit does not move the hooks that are still to be edited.
    for (const key of Object.keys(commands))
      for (const old of installed().reverse()) edited = withCommand(edited, old, key, hook[key] as string, launcher);
  }
  return edited;
}

function withCommand(text: string, hook: InstalledHook, key: string, command: string, launcher: string): string {
  const [member, old] = [nodeAt(hook.node, key), hook.commands[key]];
  if (hook.args) return text;
  if (!member) return appendTo(text, hook.node, command, key);
  return old ? replaceNode(text, member, hasUserParts(old) ? withLauncher(old, launcher) : command) : text;
}

function withElement(text: string, event: string, element: object, name: string): string {
  const top = treeOf(text);
  const [hooks, list] = [nodeAt(top, 'hooks'), nodeAt(top, 'hooks', event)];
  if (list && list.type !== 'array')
    throw new SetupError(`${name}: hooks.${event} must be a list. The file is left as it is.`);
  if (list) return appendTo(text, list, element);
  return hooks ? appendTo(text, hooks, [element], event) : appendTo(text, top, { [event]: [element] }, 'hooks');
}

/** Removes our hooks, and any group, event or `hooks` object that is then empty. */
export function withoutHooks(text: string, name: string): string {
  const [hook] = installedHooks(text);
  if (!hook) return text;
  if (!hook.args && Object.values(hook.commands).some(hasUserParts))
    throw new SetupError(`${name}: the ${hook.event} command was changed by hand; take it out yourself first`);
  const list = hook.element.parent as Node;
  let node = hook.node;
  // An empty group is removed too, with its matcher.
  for (const outer of [...(node === hook.element ? [] : [hook.element]), list, list.parent?.parent as Node]) {
    const container = (node.parent?.type === 'property' ? node.parent.parent : node.parent) as Node;
    const rest = removeNode(text, node);
    if (!isBlank(rest, { ...container, length: container.length - (text.length - rest.length) })) break;
    node = outer;
  }
  return withoutHooks(removeNode(text, node), name);
}
