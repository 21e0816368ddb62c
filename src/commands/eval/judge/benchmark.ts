import { type EvalFinding, evalWarning } from '../finding.js';
import { METRICS, type Metrics } from '../suite/assertions.js';

/** Benchmarks give warnings, never errors. */
export function judgeBenchmark(limits: Metrics, measured: Metrics): EvalFinding[] {
  return METRICS.flatMap((metric) => {
    const [most, used] = [limits[metric], measured[metric]];
    if (most === undefined || (used !== undefined && used <= most)) return [];
    const message =
      used === undefined
        ? `${metric} could not be counted: the agent's output and trace do not show it`
        : `${metric} is ${used}, above ${most}`;
    return { ...evalWarning('benchmark', 'benchmark', message), path: metric };
  });
}
