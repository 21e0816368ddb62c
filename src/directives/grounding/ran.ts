import { matcherFor } from '../../model/commands/match.js';
import { WITHOUT_CALLS } from '../../model/mutant.js';
import { SkipRule, WAITS_FOR_FINISH } from '../../model/skip.js';
import { code } from '../../model/wording.js';
import { object, text } from '../../settings/declared.js';
import { type Directive, defineDirective } from '../directive.js';
import { GLOB, PHRASE, type WithNames } from '../forms.js';
import { faultOf, type RequiredRun } from './run-faults.js';

const COMMAND = text('a command').parsed('command', (written) => {
  matcherFor(written);
  return written;
});

const DETAILED_RUN = object({
  command: COMMAND.key('The start of the command, or a /regex/.'),
  tool: text('the name of a tool').key('In place of "command": a tool that is no shell. * matches any text.'),
  after: GLOB.key('A glob. The run must follow the last change to these files.'),
  output: PHRASE.key('A phrase or /regex/ that the run must have printed.'),
})
  .with({ oneOf: [{ required: ['command'] }, { required: ['tool'] }] })
  .map((run, setting): RequiredRun => {
    if (!setting.get('command') && !setting.get('tool')) setting.refuse(`${setting.label} needs "command", or "tool"`);
    if (setting.get('command') && setting.get('tool')) setting.refuse('give "command" or "tool", and not both');
    return { ...run, text: run.command ?? run.tool ?? setting.giveUp() };
  });

export function ran(): Directive {
  return defineDirective({
    key: 'ran',
    summary: 'Commands that the agent must have run in this turn, or tools that it must have called, with success.',
    setting: COMMAND.map((command): RequiredRun => ({ command, text: command }))
      .or(DETAILED_RUN)
      .list('commands')
      .map((runs: RequiredRun[], _, { names: { usage } }: WithNames) => {
        for (const { command, tool, after, output } of runs)
          usage.commands?.push({ command, tool, after: after?.text, readsOutput: output !== undefined });
        return runs;
      }),
    check(run, context) {
      const { scope } = context;
      if (scope.environment.stage === 'write') throw new SkipRule(WAITS_FOR_FINISH);
      const fault = faultOf(run, scope);
      if (fault) context.report({ ...fault, code: 'ran', place: scope.place, target: run.text, value: fault.cause });
    },
    clauses: ({ text }) => [{ code: 'ran', target: text, mutants: () => [WITHOUT_CALLS] }],
    describe: (runs) =>
      runs.map(({ text, tool, after, output }) => {
        const what = tool === undefined ? `Run ${code(text)} with no pipe` : `Call the tool ${code(text)}`;
        const when = after ? `, after your last change to ${code(after.text)}` : '';
        return `${what}${when}. It must succeed${output ? ` and print ${output}` : ''}.`;
      }),
  });
}
