import { elapsedMs } from '../util/clock.js';
import { type Host, isTerminal } from './terminal.js';

const DELAY_MS = 1000;
const REDRAW_MS = 80;
const CLEAR_LINE = '\r\x1b[K';

/** A progress line on stderr. Shown only on a terminal, and only once the work has lasted a second. */
export class Progress {
  private readonly start = elapsedMs();
  private shownAt: number | undefined;

  constructor(
    private readonly host: Host,
    private readonly label: string,
  ) {}

  readonly update = (done: number, total: number): void => {
    const now = elapsedMs();
    if (now - this.start < DELAY_MS || now - (this.shownAt ?? 0) < REDRAW_MS) return;
    if (!isTerminal(this.host.stderr) || process.env.TERM === 'dumb') return;
    this.host.stderr.write(`${CLEAR_LINE}${this.label} ${done} of ${total}`);
    this.shownAt = now;
  };

  clear(): void {
    if (this.shownAt !== undefined) this.host.stderr.write(CLEAR_LINE);
  }
}
