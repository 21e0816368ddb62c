import { caution, type EvalFinding } from '../finding.js';
import type { Metrics } from '../suite/assertions.js';
import { METRICS } from '../suite/assertions.js';

/** Benchmarks give warnings, never errors. */
export function judgeBenchmark(limits: Metrics, measured: Metrics): EvalFinding[] {
  return METRICS.flatMap((metric) => {
    const [most, used] = [limits[metric], measured[metric]];
    if (most === undefined || (used !== undefined && used <= most)) return [];
    const message =
      used === undefined
        ? `${metric} could not be counted: the agent's output and trace do not show it`
        : `${metric} is ${used}, above ${most}`;
    return { ...caution('benchmark', 'benchmark', message), path: metric };
  });
}
