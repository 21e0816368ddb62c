// Judges the agent's runs of one command.

import type * as Util from 'node:util';
import type { Scope } from '../../expressions/scope.js';
import { requireTranscript } from '../../expressions/specials.js';
import { pathWithin } from '../../files/paths.js';
import { programOf } from '../../model/commands/layers.js';
import { isAtLeastAsWide } from '../../model/commands/match.js';
import { type CommandRun, failuresIn, runsIn, type Wanted } from '../../model/commands/runs.js';
import { simpleCommandsOf } from '../../model/shell.js';
import type { TranscriptCall } from '../../model/transcript.js';
import { Value } from '../../model/value.js';
import { code, cut, show } from '../../model/wording.js';
import { parsePlainText } from '../../prose/parse-text.js';
import type { Phrase } from '../../prose/phrase.js';
import { Section } from '../../prose/section.js';
import type { Glob } from '../../util/glob.js';

export interface RequiredRun extends Wanted {
  /** What messages call it. */
  readonly text: string;
  readonly after?: Glob | undefined;
  readonly output?: Phrase | undefined;
}

interface RunFault {
  /** A word or two, for the fingerprint. */
  readonly cause: string;
  readonly message: string;
  /** Set if the transcript cannot prove the fault. */
  readonly isWarning?: boolean;
}

interface CalledRun extends CommandRun {
  readonly call: TranscriptCall;
  /** Null if nothing says. */
  readonly ok: boolean | null;
  /** Set if only the output shows that the run failed. */
  readonly counted: string | undefined;
}

/** Programs that fail when they find nothing, which says nothing of the run whose output they search. */
const SEARCHERS = /^(?:[ef]?grep|rg|findstr|Select-String)$/;

export function faultOf(required: RequiredRun, scope: Scope): RunFault | undefined {
  const { calls, lacksCalls } = requireTranscript(scope);
  const runs = calls.flatMap((call) => runsIn(required, call.tool, call.command).map((run) => withStatus(run, call)));
  const [last, name] = [runs.at(-1), code(required.text)];
  const verbs = required.tool === undefined ? ['run', 'run'] : ['called', 'call'];
  if (!last) {
    const doubt = lacksCalls ? ', as far as its calls were kept' : '';
    const message = `${name} was not ${verbs[0]} in this turn${doubt}; ${verbs[1]} it, and report what it gives`;
    return { cause: 'not run', isWarning: lacksCalls, message };
  }
  const failed = runs.findLast(
    (run, index) => run.ok === false && !runs.slice(index + 1).some((later) => clears(later, run)),
  );
  if (failed) return { cause: 'failed', message: describeFailure(name, failed, last) };

  const { after, output } = required;
  const changed = after && describeChangeAfter(after, last.call, calls.slice(calls.indexOf(last.call) + 1), scope);
  if (changed) return { cause: 'outdated', message: `${changed} changed after ${name} was last run; run it again` };
  if (output) return outputFault(name, output, last.call, scope);
  if (last.ok) return undefined;
  const message = last.isMasked
    ? `the exit status of ${name} is masked in ${commandOf(last)}, so it may have failed; run it by itself`
    : `${name} was run, but its exit status is unknown, so it may have failed; ${last.call.isRunning ? 'wait for it to end' : '"output" in the rule would tell'}`;
  return { cause: last.isMasked ? 'masked' : 'unknown', isWarning: true, message };
}

function withStatus(run: CommandRun, call: TranscriptCall): CalledRun {
  const endsInSearch = (): boolean =>
    SEARCHERS.test(programOf(simpleCommandsOf(call.command ?? '').at(-1)?.words[0] ?? ''));
  const isKnown = call.ok !== null && (!run.isMasked || (!call.ok && !endsInSearch()));
  const counted = isKnown ? undefined : failuresIn(call.output);
  return { ...run, call, counted, ok: isKnown ? call.ok : counted ? false : null };
}

function clears(later: CalledRun, failed: CalledRun): boolean {
  // Where the client never gives a status, output that no longer counts failures is all that the agent can show.
  const isAllThereIs = failed.call.ok === null && later.ok === null && !later.isMasked && !later.call.isRunning;
  return (later.ok === true || isAllThereIs) && isAtLeastAsWide(later.scope, failed.scope);
}

function commandOf({ call }: CalledRun): string {
  return code(cut(call.command ?? call.tool, 160));
}

function describeFailure(name: string, failed: CalledRun, last: CalledRun): string {
  const advice = 'or say that it fails';
  const counted = failed.counted ? `, since it printed ${show(failed.counted.replace(/^\W+/, ''))}` : '';
  if (failed.call === last.call)
    return `${name} failed when it was last run${counted}; fix the cause and run it again, ${advice}`;
  const why = !isAtLeastAsWide(last.scope, failed.scope)
    ? 'runs only a part of that; run all of it again'
    : `does not show that it passes now, since ${last.isMasked ? 'that masks its exit status; run it by itself' : 'its exit status is unknown; run it in the foreground'}`;
  return `${commandOf(failed)} failed${counted}, and the later ${commandOf(last)} ${why}, ${advice}`;
}

function outputFault(name: string, output: Phrase, call: TranscriptCall, scope: Scope): RunFault | undefined {
  const { stripVTControlCharacters } = require('node:util') as typeof Util;
  const printed = parsePlainText(new Value(stripVTControlCharacters(call.output)));
  if (!output.findIn(Section.whole(printed, scope.place)).next().done) return undefined;
  if (call.isRunning)
    return {
      cause: 'unknown',
      isWarning: true,
      message: `${name} has not been seen to end, so it may yet fail; wait for it to end`,
    };
  const doubt = call.isCut ? ', as far as its output was kept' : '';
  return {
    cause: 'output',
    isWarning: call.isCut,
    message: `${name} did not print ${output} when it was last run${doubt}; fix the cause and run it again, with all its output`,
  };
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
