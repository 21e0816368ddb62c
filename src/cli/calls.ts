import { resolve } from 'node:path';
import type { Plan } from '../engine/plan.js';
import { loadTrace } from '../guard/read-trace.js';
import { transcriptOf } from '../guard/transcript.js';
import type { Transcript } from '../model/transcript.js';

/** The transcript that `--calls` names. */
export function transcriptFrom(file: string | undefined, { jobs }: Plan, cwd: string): Transcript | undefined {
  if (file === undefined) return undefined;
  return transcriptOf(
    loadTrace(resolve(cwd, file), file),
    jobs.length === 1 ? (jobs[0]?.contractRoot.tree.root ?? cwd) : cwd,
  );
}
