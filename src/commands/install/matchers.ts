import type { Node } from 'jsonc-parser';
import type { Client } from '../../agent/clients/client.js';
import { nodeAt, removeNode, replaceNode } from '../../formats/json/edit.js';
import { type InstalledHook, installedHooks } from './settings.js';

/** Widens any matcher that the user narrowed, since a transcript needs every call. */
export function withWideMatchers(client: Client, text: string): string {
  const hook = installedHooks(text).find(
    (each) => client.events[each.event] === 'after tool' && toolsMissedBy(each, client, everyToolOf(client)).length > 0,
  );
  if (!hook) return text;
  // The user's hooks in a shared group keep their matcher. Our hook is removed, and `withHooks` adds it back.
  const isShared = (nodeAt(hook.element, 'hooks')?.children?.length ?? 1) > 1;
  return withWideMatchers(
    client,
    isShared ? removeNode(text, hook.node) : replaceNode(text, nodeAt(hook.element, 'matcher') as Node, '.*'),
  );
}

export function toolsMissedBy({ element }: InstalledHook, client: Client, tools: readonly string[]): string[] {
  return tools.filter((tool) => !matchesTool(client, nodeAt(element, 'matcher')?.value, tool));
}

export function everyToolOf({ writingTools, readOnlyTools }: Client): string[] {
  return [...writingTools, ...readOnlyTools, 'mcp__server__tool'];
}

/** Whether a client would run a hook with this matcher for the tool. */
function matchesTool({ settings }: Client, matcher: unknown, tool: string): boolean {
  if (typeof matcher !== 'string' || matcher === '*' || matcher === '') return true;
  if (settings?.hasListMatchers && /^[\w ,|-]+$/.test(matcher))
    return matcher.split(/[,|]/).some((name) => name.trim() === tool);
  try {
    return new RegExp(matcher).test(tool);
  } catch {
    return false;
  }
}
