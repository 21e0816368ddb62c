import { readExpression, readGlob } from '../directives/forms.js';
import type { Setting } from '../directives/setting.js';
import { patternRegex } from '../model/regex.js';
import type { BlockCompiler } from './blocks.js';
import type { HookSettings } from './contract.js';
import type { Form } from './form.js';
import { readGlobList } from './glob-list.js';

export function readHooks(setting: Setting | undefined, form: Form): HookSettings {
  const hooks = setting?.attempt(() => setting.object(['brief', 'scope', 'repairs']));
  return {
    brief: hooks?.optional('brief', (flag) => flag.boolean()) ?? true,
    scope:
      hooks?.optional('scope', (scope) => scope.choice(['file', 'folder'] as const)) ??
      (form === 'flat' ? 'folder' : 'file'),
    repairs: hooks?.optional('repairs', (count) => count.count()) ?? 3,
  };
}

/** These keys say nothing about files, but a mistake in them is refused like any other. */
export function checkAgentSettings(top: Setting, blocks: BlockCompiler): void {
  top.optional('tools', (tools) => checkTools(tools, blocks));
  top.optional('budget', (budget) => {
    budget.object(['tool_calls', 'turns', 'seconds']);
    for (const key of ['tool_calls', 'turns']) budget.optional(key, (count) => count.count());
    budget.optional('seconds', (seconds) => seconds.positive());
  });
  top.optional('answer', (answer) => blocks.compile(answer, { kind: 'answer', mayBeRow: false }));
  top.optional('measures', (measures) =>
    measures.entries('an object of globs and measures', (entry) => {
      entry.attempt(() => readGlob(entry, { anyDepth: true }, entry.key));
      entry.entries('an object of names and expressions', (measure) => readExpression(measure, blocks.topNames));
    }),
  );
}

function checkTools(tools: Setting, blocks: BlockCompiler): void {
  tools.object(['allow', 'write', 'rules', 'redact']);
  tools.optional('allow', (names) => names.list('tool names', (name) => name.text('the name of a tool')));
  tools.optional('write', readGlobList);
  tools.optional('rules', (rules) =>
    rules.list('blocks', (block) => blocks.compile(block, { kind: 'tool', mayBeRow: false })),
  );
  tools.optional('redact', (regexes) =>
    regexes.list('regexes', (regex) => regex.parsed('regex', regex.text('a regex'), patternRegex)),
  );
}
