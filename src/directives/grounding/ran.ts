import type * as Util from 'node:util';
import type { Scope } from '../../expressions/scope.js';
import { transcriptOf } from '../../expressions/specials.js';
import { pathWithin } from '../../files/paths.js';
import { isObject } from '../../model/data.js';
import { WITHOUT_CALLS } from '../../model/mutant.js';
import { commandRegex, simpleCommandsOf, startsWithCommand } from '../../model/shell.js';
import { SkipRule, WAITS_FOR_FINISH } from '../../model/skip.js';
import type { TranscriptCall } from '../../model/transcript.js';
import { Value } from '../../model/value.js';
import { code, cut } from '../../model/wording.js';
import { parsePlainText } from '../../prose/parse-text.js';
import type { Phrase } from '../../prose/phrase.js';
import { Section } from '../../prose/section.js';
import { either, listOf, objectOf, TEXT } from '../../settings/json-schema.js';
import type { Setting } from '../../settings/setting.js';
import type { Glob } from '../../util/glob.js';
import { defineDirective } from '../directive.js';
import { readGlob, readPhrase } from '../forms.js';

interface Command {
  readonly text: string;
  readonly start: RegExp;
  readonly after: Glob | undefined;
  readonly output: Phrase | undefined;
}

interface Fault {
  /** A word or two, for the fingerprint. */
  readonly cause: string;
  readonly message: string;
  /** The transcript cannot tell. */
  readonly isWarning?: boolean;
}

export const ran = defineDirective({
  key: 'ran',
  summary: 'Commands that the agent must have run in this turn, with success.',
  schema: listOf(
    either(
      TEXT,
      objectOf(
        {
          command: ['The start of the command, or a /regex/.', TEXT],
          after: ['A glob. The command must follow the last change to these files.', TEXT],
          output: ['A phrase or /regex/ that the command must have printed.', TEXT],
        },
        { required: ['command'] },
      ),
    ),
  ),

  parse(setting, { names: { usage } }) {
    const commands = setting.list('commands', readCommand);
    for (const { text, after, output } of commands)
      usage.commands?.push({ command: text, after: after?.text, readsOutput: output !== undefined });
    return commands;
  },

  check(command, context) {
    const { scope } = context;
    if (scope.environment.stage === 'write') throw new SkipRule(WAITS_FOR_FINISH);
    const fault = faultOf(command, scope);
    if (fault) context.report({ ...fault, code: 'ran', place: scope.place, target: command.text, value: fault.cause });
  },

  clauses: ({ text }) => [{ code: 'ran', target: text, mutants: () => [WITHOUT_CALLS] }],

  describe: (commands) =>
    commands.map(({ text, after, output }) => {
      const when = after ? `, after your last change to ${code(after.text)}` : '';
      return `Run ${code(text)} with no pipe${when}. It must succeed${output ? ` and print ${output}` : ''}.`;
    }),
});

function readCommand(setting: Setting): Command {
  const command = isObject(setting.data)
    ? (setting.object(['command', 'after', 'output']).needed('command', (value) => value) ?? setting.giveUp())
    : setting;
  const text = command.text('a command');
  return {
    text,
    start: command.parsed('command', text, commandRegex),
    after: setting.optional('after', (glob) => readGlob(glob, { anyDepth: true })),
    output: setting.optional('output', readPhrase),
  };
}

function faultOf({ text, start, after, output }: Command, scope: Scope): Fault | undefined {
  const { calls, lacksCalls } = transcriptOf(scope);
  const matchesIn = ({ command = '' }: TranscriptCall): { isMasked: boolean }[] =>
    simpleCommandsOf(command).filter(({ words }) => startsWithCommand(words, start));
  const index = calls.findLastIndex((call) => matchesIn(call).length > 0);
  const [call, name] = [calls[index], code(text)];
  if (!call) {
    const doubt = lacksCalls ? ', as far as its calls were kept' : '';
    return {
      cause: 'not run',
      isWarning: lacksCalls,
      message: `${name} was not run in this turn${doubt}; run it, and report what it gives`,
    };
  }
  if (call.ok === false)
    return {
      cause: 'failed',
      message: `${name} failed when it was last run; fix the cause and run it again, or say that it fails`,
    };
  const changed = after && changeAfter(after, call, calls.slice(index + 1), scope);
  if (changed) return { cause: 'outdated', message: `${changed} changed after ${name} was last run; run it again` };
  if (output) {
    const { stripVTControlCharacters } = require('node:util') as typeof Util;
    const printed = parsePlainText(new Value(stripVTControlCharacters(call.output)));
    if (!output.findIn(Section.whole(printed, scope.place)).next().done) return undefined;
    const doubt = call.isCut ? ', as far as its output was kept' : '';
    return {
      cause: 'output',
      isWarning: call.isCut,
      message: `${name} did not print ${output} when it was last run${doubt}; fix the cause and run it again, with all its output`,
    };
  }
  if (matchesIn(call).at(-1)?.isMasked)
    return {
      cause: 'masked',
      isWarning: true,
      message: `the exit status of ${name} is masked in ${code(cut(call.command ?? '', 160))}, so it may have failed; run it by itself`,
    };
  if (call.ok === null)
    return {
      cause: 'unknown',
      isWarning: true,
      message: `${name} was run, but its exit status is unknown, so it may have failed; "output" in the rule would tell`,
    };
  return undefined;
}

/** What changed, for a message. */
function changeAfter(
  after: Glob,
  call: TranscriptCall,
  later: readonly TranscriptCall[],
  scope: Scope,
): string | undefined {
  const path = later
    .flatMap(({ written }) => written.flatMap((file) => pathWithin(scope.environment.tree.root, file) ?? []))
    .findLast((each) => after.matches(each));
  if (path !== undefined) return cut(path, 200);
  return call.outdatedBy.includes(after.text) ? `something in ${cut(after.text)}` : undefined;
}
