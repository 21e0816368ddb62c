import type { Node } from 'jsonc-parser';
import { appendTo, isBlank, nodeAt, removeNode, replaceNode, treeOf } from '../documents/json/edit.js';
import { parseJson } from '../documents/json/read.js';
import { isReadFailure } from '../documents/reader.js';
import { SetupError } from '../model/errors.js';
import { DEFAULT_LIMITS } from '../model/limits.js';
import { Lines } from '../model/lines.js';
import { show } from '../model/wording.js';
import { type HookGroup, hasOwnParts, isOurCommand, renewed } from './commands.js';

/** One of our hooks in a settings file. */
export interface InstalledHook {
  readonly event: string;
  readonly command: string;
  /** Set if the client runs it without a shell. */
  readonly args?: readonly string[];
  /** The object that holds the command. */
  readonly node: Node;
}

/** Throws a SetupError unless the text is settings that can be edited without any risk to them. */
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
  return (nodeAt(treeOf(text), 'hooks')?.children ?? []).flatMap(({ children: [key, groups] = [] }) =>
    (groups?.type === 'array' ? (groups.children ?? []) : [])
      .flatMap((group) => nodeAt(group, 'hooks')?.children ?? [])
      .flatMap((node) => {
        const command: unknown = nodeAt(node, 'command')?.value;
        const args = nodeAt(node, 'args')?.children?.map(({ value }) => String(value));
        if (typeof command === 'string' && args && isOurCommand(`${args[0]}" ${args.slice(1).join(' ')}`))
          return [{ event: String(key?.value), command, args, node }];
        return isOurCommand(command) ? [{ event: String(key?.value), command, node }] : [];
      }),
  );
}

/** Adds what is missing and renews our commands. A timeout or matcher that the person changed stays. */
export function withHooks(text: string, groups: Readonly<Record<string, HookGroup>>, name: string): string {
  return Object.entries(groups).reduce((current, [event, group]) => {
    const installed = installedHooks(current).find((hook) => hook.event === event);
    if (installed?.args) return current;
    if (installed)
      return replaceNode(
        current,
        nodeAt(installed.node, 'command') as Node,
        renewed(installed.command, group.hooks[0].command),
      );
    const top = treeOf(current);
    const [hooks, list] = [nodeAt(top, 'hooks'), nodeAt(top, 'hooks', event)];
    if (list && list.type !== 'array')
      throw new SetupError(`${name}: hooks.${event} must be a list. The file is left as it is.`);
    if (list) return appendTo(current, list, group);
    return hooks ? appendTo(current, hooks, [group], event) : appendTo(current, top, { [event]: [group] }, 'hooks');
  }, text);
}

/** Takes out our hooks, and the groups, events and `hooks` that held nothing else. */
export function withoutHooks(text: string, name: string): string {
  const [hook] = installedHooks(text);
  if (!hook) return text;
  if (!hook.args && hasOwnParts(hook.command))
    throw new SetupError(`${name}: the ${hook.event} command was changed by hand; take it out yourself first`);
  let node = hook.node;
  for (let depth = 0; depth < 3; depth++) {
    const container = (node.parent?.type === 'property' ? node.parent.parent : node.parent) as Node;
    const rest = removeNode(text, node);
    if (!isBlank(rest, { ...container, length: container.length - (text.length - rest.length) })) break;
    // A group whose list of hooks is empty goes with it, matcher and all.
    node = depth === 0 ? (container.parent?.parent as Node) : container;
  }
  return withoutHooks(removeNode(text, node), name);
}
