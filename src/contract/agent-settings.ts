import { readExpression, readGlob, readPath } from '../directives/forms.js';
import type { Path } from '../model/path.js';
import { mergeSettings } from '../settings/merged.js';
import type { Setting } from '../settings/setting.js';
import { compileRegex, delimitedRegex, everyMatchOf } from '../util/regex.js';
import type { BlockCompiler } from './blocks.js';
import type { Budget, HookSettings, Measure, ToolSettings } from './contract.js';
import type { Form } from './form.js';
import { readGlobList } from './glob-list.js';

export function readHooks(setting: Setting | undefined, form: Form): HookSettings {
  const hooks = setting?.attempt(() => setting.object(['brief', 'scope', 'repairs', 'protect', 'fix']));
  return {
    brief: hooks?.optional('brief', (flag) => flag.boolean()) ?? true,
    scope:
      hooks?.optional('scope', (scope) => scope.choice(['file', 'folder'] as const)) ??
      (form === 'flat' ? 'folder' : 'file'),
    repairs: hooks?.optional('repairs', (count) => count.count()) ?? 3,
    fix: hooks?.optional('fix', (flag) => flag.boolean()) ?? false,
    protect: hooks?.optional('protect', (flag) => flag.boolean()) ?? false,
  };
}

/** `layers` are the `tools` of the contract, and then of those that it extends. A local rule must not remove a shared one. */
export function readTools(layers: readonly Setting[], blocks: BlockCompiler): ToolSettings {
  const all = layers.flatMap(
    (layer) => layer.attempt(() => layer.object(['allow', 'write', 'rules', 'redact', 'drop'])) ?? [],
  );
  const tools = mergeSettings(all);
  const added = <Item>(key: string, what: string, read: (item: Setting) => Item): Item[] =>
    all.toReversed().flatMap((layer) => layer.optional(key, (list) => list.list(what, read)) ?? []);
  return {
    allow: tools?.optional('allow', (names) => names.list('tool names', (name) => name.text('the name of a tool'))),
    write: tools?.optional('write', readGlobList),
    rules: added('rules', 'blocks', (block) => blocks.compile(block, { kind: 'tool', mayBeRow: false })),
    redact: added('redact', 'regexes', readMask),
    drop: added('drop', 'paths', readDropped),
  };
}

function readDropped(setting: Setting): Path {
  const path = readPath(setting);
  return path.length > 0 ? path : setting.refuse('name a field; the whole result cannot be dropped');
}

/** Reads a regex to redact by. As in a phrase, it may be written between slashes. */
export function readMask(setting: Setting): RegExp {
  return everyMatchOf(
    setting.parsed('regex', setting.text('a regex'), (text) => delimitedRegex(text) ?? compileRegex(text)),
  );
}

export function readBudget(setting: Setting): Budget {
  setting.object(['tool_calls', 'turns', 'seconds']);
  const [toolCalls, turns] = ['tool_calls', 'turns'].map((key) => setting.optional(key, (count) => count.count()));
  return { toolCalls, turns, seconds: setting.optional('seconds', (seconds) => seconds.positive()) };
}

export function readMeasures(setting: Setting, { topNames }: BlockCompiler): Measure[] {
  return setting
    .entries('an object of globs and measures', (entry) => {
      const glob = entry.attempt(() => readGlob(entry, { anyDepth: true }, entry.key));
      const measures = entry.entries('an object of names and expressions', (measure) => ({
        name: measure.key,
        expression: readExpression(measure, topNames),
      }));
      return glob ? measures.map((measure) => ({ ...measure, glob })) : [];
    })
    .flat();
}
