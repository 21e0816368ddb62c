// What Claude Code shows the agent outside the results of calls.

import type * as Os from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { disk } from '../../../files/disk.js';
import { pathWithin } from '../../../files/paths.js';
import { targetKind } from '../../../files/source.js';
import { type Data, textAt } from '../../../model/data.js';
import { cut } from '../../../model/wording.js';
import type { Shown, TaskEnd } from '../evidence.js';
import { attachedFiles, savedOutput, shownFile } from '../named-files.js';

function ownFolder(): string {
  return (
    process.env.CLAUDE_CONFIG_DIR || join(process.env.HOME || (require('node:os') as typeof Os).homedir(), '.claude')
  );
}

export function shownAt(payload: Data, cwd: string): Shown[] {
  const prompt = textAt(payload, 'prompt') ?? '';
  if (textAt(payload, 'hook_event_name') === 'InstructionsLoaded') {
    const shown = shownFile(resolve(cwd, textAt(payload, 'file_path') ?? ''));
    return shown.length > 0 ? shown : [{ kind: 'hidden', what: 'instructions that cannot be read' }];
  }
  // A monitor reports each line that its command prints.
  if (prompt.trimStart().startsWith('<task-notification>'))
    return tagsIn(prompt, 'event').map((text) => ({ kind: 'shown', text }));
  const isSkill = textAt(payload, 'tool_name') === 'Skill' && textAt(payload, 'hook_event_name') === 'PostToolUse';
  const name = isSkill ? textAt(payload, 'tool_input', 'skill') : /^\s*\/([\w:.-]+)(?!\S)/.exec(prompt)?.[1];
  // In "/tmp is full", the first word is a folder.
  return name === undefined || (!isSkill && targetKind(disk, `/${name}`) === 'folder') ? [] : bodyOf(name, cwd);
}

/** The body of a slash command or a skill reaches no hook, but is usually in a file. */
function bodyOf(name: string, cwd: string): Shown[] {
  const path = name.replace(/^\//, '').replaceAll(':', '/');
  const folders = [...[cwd, process.env.CLAUDE_PROJECT_DIR ?? cwd].map((each) => join(each, '.claude')), ownFolder()];
  const files = new Set(
    folders.flatMap((folder) => [`skills/${path}/SKILL.md`, `commands/${path}.md`].map((each) => join(folder, each))),
  );
  const found = [...files].flatMap(shownFile);
  const texts = found.flatMap((each) => (each.kind === 'shown' ? each.text : []));
  // "!`date`" in a body is replaced by what the command prints.
  const isWhole = texts.length > 0 && !texts.some((text) => /!`|```!/.test(text));
  const rest: Shown[] = isWhole ? [] : [{ kind: 'hidden', what: `the text of /${cut(name)}` }];
  return [...found, ...texts.flatMap((text) => attachedFiles(text, cwd)), ...rest];
}

export function tasksEndedIn(prompt: string): TaskEnd[] {
  return prompt.split('<task-notification>').flatMap((text): TaskEnd | [] => {
    const [[taskId], [status], [file], [summary = '']] = ['tool-use-id', 'status', 'output-file', 'summary'].map(
      (tag) => tagsIn(text, tag),
    ) as [string[], string[], string[], string[]];
    if (taskId === undefined || !/^(?:completed|failed|killed|stopped)$/.test(status ?? '')) return [];
    const ok = status === 'completed' && !/\(exit(?: code)? [1-9]\d*[^()]*\)$/.test(summary);
    return { ...savedOutput(file, ''), ok, taskId };
  });
}

function tagsIn(text: string, tag: string): string[] {
  return Array.from(text.matchAll(new RegExp(`<${tag}>(.*?)</${tag}>`, 'gs')), ([, inner = '']) => inner);
}

/** Its plans, and its memory of this project. In a subfolder or a worktree, that is the memory of the project above. */
export function isOwnFile(file: string, payload: Data): boolean {
  const folder = ownFolder();
  const [kind, project = '', inner, name] = pathWithin(disk.realPath(folder) ?? folder, file)?.split('/') ?? [];
  const transcript = textAt(payload, 'transcript_path');
  const isThisProject = transcript === undefined || `${basename(dirname(transcript))}-`.startsWith(`${project}-`);
  return kind === 'plans'
    ? project !== ''
    : kind === 'projects' && inner === 'memory' && name !== undefined && isThisProject;
}
