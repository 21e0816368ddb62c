import { resolve } from 'node:path';
import type { Data } from '../../model/data.js';
import type { Transcript, TranscriptCall } from '../../model/transcript.js';
import type { Shown, ToolResult } from '../clients/evidence.js';
import { kindOfTool, pathsWrittenBy, shellCommandOf } from '../clients/index.js';
import { SeenTextCollector } from './seen.js';

export interface CallStep extends ToolResult {
  readonly kind: 'call';
  readonly tool: string;
  readonly input: Data;
  /** Where the call's relative paths start, if that is not the root. */
  readonly cwd?: string | undefined;
  /** The paths that the call wrote, for a tool that no client has. */
  readonly writes?: readonly string[] | undefined;
  readonly outdatedBy?: readonly string[] | undefined;
  /** The step repeats the call with this `taskId`, and has its result. */
  readonly isTaskEnd?: boolean;
}

/** One thing that happened in a conversation. A `gap` stands for steps that were not saved. */
export type TranscriptStep =
  CallStep | Shown | { readonly kind: 'prompt'; readonly text: string } | { readonly kind: 'gap' };

export function transcriptOf(all: readonly TranscriptStep[], root: string): Transcript {
  const steps = withTaskEnds(all);
  const calls = new Map(steps.flatMap((step) => (step.kind === 'call' ? [[step, callOf(step, root)] as const] : [])));
  const start = steps.findLastIndex(({ kind }) => kind === 'prompt');
  const [prompt, turn] = [steps[start], steps.slice(start + 1)];
  let known: SeenTextCollector | undefined;
  const collector = (): SeenTextCollector => {
    if (known) return known;
    known = new SeenTextCollector();
    for (const step of steps) {
      if (step.kind === 'prompt') known.seen.push(step.text);
      if (step.kind === 'shown') known.addShown(step.text, step.file);
      if (step.kind === 'call') known.addCall(calls.get(step) as TranscriptCall, step.cwd ?? root, step);
    }
    return known;
  };
  return {
    prompt: prompt?.kind === 'prompt' ? prompt.text : '',
    calls: turn.flatMap((step) => (step.kind === 'call' ? (calls.get(step) as TranscriptCall) : [])),
    seen: () => collector().seen,
    typed: () => collector().typed,
    whyPartial: steps.map(whyPartial).find(Boolean),
    lacksCalls: turn.some(({ kind }) => kind === 'gap'),
  };
}

/** A task is saved again when it ends. It keeps the place at which it started. */
function withTaskEnds(steps: readonly TranscriptStep[]): TranscriptStep[] {
  const ends = new Map(steps.flatMap((step) => (step.kind === 'call' && step.isTaskEnd ? [[step.taskId, step]] : [])));
  return steps.flatMap((step): TranscriptStep | [] => {
    if (step.kind !== 'call' || !step.taskId) return step;
    const end = ends.get(step.taskId);
    return step.isTaskEnd ? [] : end ? { ...step, output: end.output, ok: end.ok, isCut: end.isCut } : step;
  });
}

function whyPartial(step: TranscriptStep): string | undefined {
  const what = step.kind === 'hidden' ? step.what : step.kind === 'call' ? step.hidden : undefined;
  if (what) return `the agent was shown ${what}, which no hook can read`;
  return step.kind === 'gap' || (step.kind === 'call' && step.isCut) ? 'some of the calls were not kept' : undefined;
}

function callOf(
  { tool, input, output, ok, cwd, taskId, writes, outdatedBy = [], isCut = false }: CallStep,
  root: string,
): TranscriptCall {
  const written =
    ok === false ? [] : (writes ?? pathsWrittenBy(tool, input) ?? []).map((path) => resolve(cwd ?? root, path));
  const isRunning = taskId !== undefined && ok === null;
  const kind = writes?.length ? 'write' : kindOfTool(tool, input);
  return { tool, kind, input, output, ok, command: shellCommandOf(tool, input), written, outdatedBy, isCut, isRunning };
}
