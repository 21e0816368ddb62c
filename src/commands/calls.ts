import { resolve } from 'node:path';
import { loadTrace } from '../agent/transcript/read-trace.js';
import { transcriptOf } from '../agent/transcript/transcript.js';
import type { Plan } from '../engine/plan/plan.js';
import type { Project } from '../engine/project.js';

/** The project with the transcript that `--calls` names. */
export function withCalls(project: Project, { jobs }: Plan, file: string | undefined): Project {
  if (file === undefined) return project;
  const root = jobs.length === 1 ? jobs[0]?.contractRoot.tree.root : undefined;
  return project.withInputs({
    transcript: transcriptOf(loadTrace(resolve(project.cwd, file), file), root ?? project.cwd),
  });
}
