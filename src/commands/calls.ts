import { resolve } from 'node:path';
import { loadTrace } from '../agent/transcript/read-trace.js';
import { transcriptOf } from '../agent/transcript/transcript.js';
import type { Plan } from '../engine/plan/plan.js';
import type { Transcript } from '../model/transcript.js';

/** The transcript that `--calls` names. */
export function transcriptFrom(file: string | undefined, { jobs }: Plan, cwd: string): Transcript | undefined {
  if (file === undefined) return undefined;
  return transcriptOf(
    loadTrace(resolve(cwd, file), file),
    jobs.length === 1 ? (jobs[0]?.contractRoot.tree.root ?? cwd) : cwd,
  );
}
