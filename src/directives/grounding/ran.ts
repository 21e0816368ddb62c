import type * as Util from 'node:util';
import type { Scope } from '../../expressions/scope.js';
import { requireTranscript } from '../../expressions/specials.js';
import { pathWithin } from '../../files/paths.js';
import { WITHOUT_CALLS } from '../../model/mutant.js';
import { commandRegex, simpleCommandsOf, startsWithCommand } from '../../model/shell.js';
import { SkipRule, WAITS_FOR_FINISH } from '../../model/skip.js';
import type { TranscriptCall } from '../../model/transcript.js';
import { Value } from '../../model/value.js';
import { code, cut } from '../../model/wording.js';
import { parsePlainText } from '../../prose/parse-text.js';
import type { Phrase } from '../../prose/phrase.js';
import { Section } from '../../prose/section.js';
import { object, text } from '../../settings/declared.js';
import type { Glob } from '../../util/glob.js';
import { defineDirective } from '../directive.js';
import { GLOB, PHRASE, type WithNames } from '../forms.js';

interface Command {
  readonly text: string;
  readonly start: RegExp;
  readonly after?: Glob | undefined;
  readonly output?: Phrase | undefined;
}

interface CommandFault {
  /** A word or two, for the fingerprint. */
  readonly cause: string;
  readonly message: string;
  /** Set if the transcript cannot prove the fault. */
  readonly isWarning?: boolean;
}

const COMMAND = text('a command').parsed('command', (written) => ({ text: written, start: commandRegex(written) }));
const DETAILED_COMMAND = object({
  command: COMMAND.neededKey('The start of the command, or a /regex/.'),
  after: GLOB.key('A glob. The command must follow the last change to these files.'),
  output: PHRASE.key('A phrase or /regex/ that the command must have printed.'),
}).map(({ command, ...details }) => ({ ...command, ...details }));

export const ran = defineDirective({
  key: 'ran',
  summary: 'Commands that the agent must have run in this turn, with success.',

  setting: COMMAND.or(DETAILED_COMMAND)
    .list('commands')
    .map((commands: Command[], _, { names: { usage } }: WithNames) => {
      for (const { text, after, output } of commands)
        usage.commands?.push({ command: text, after: after?.text, readsOutput: output !== undefined });
      return commands;
    }),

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

function faultOf({ text, start, after, output }: Command, scope: Scope): CommandFault | undefined {
  const { calls, lacksCalls } = requireTranscript(scope);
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
  const changed = after && describeChangeAfter(after, call, calls.slice(index + 1), scope);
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

function describeChangeAfter(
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
