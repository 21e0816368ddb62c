import { caution, type Remark } from '../remark.js';
import { METRICS, type Metrics } from '../suite/suite.js';

/** Only ever warnings. */
export function judgeBenchmark(limits: Metrics, measured: Metrics): Remark[] {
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
