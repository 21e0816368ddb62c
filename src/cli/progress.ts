import { isTerminal, STDERR, write } from './terminal.js';

const QUIET_FOR_MS = 1000;
const CLEAR_LINE = '\r\x1b[K';

/** One line on a terminal's stderr, which appears only once the work has lasted a second. */
export class Progress {
  private readonly start = performance.now();
  private isShown = false;

  constructor(private readonly label: string) {}

  update(done: number, total: number): void {
    if (performance.now() - this.start < QUIET_FOR_MS || !isTerminal(STDERR) || process.env.TERM === 'dumb') return;
    write(STDERR, `${CLEAR_LINE}${this.label} ${done} of ${total}`);
    this.isShown = true;
  }

  clear(): void {
    if (this.isShown) write(STDERR, CLEAR_LINE);
  }
}
