import { join } from 'node:path';
import { isRefusedChange } from '../../directives/index.js';
import { ownCommand } from '../../files/own-command.js';
import { displayPath } from '../../files/paths.js';
import { type Finding, isError } from '../../model/finding.js';
import { occurrencesOf } from '../../model/fingerprint.js';
import type { Skip } from '../../model/skip.js';
import { escapeControls, shellWord } from '../../model/wording.js';
import { fitFeedback, MAX_FEEDBACK_BYTES } from '../../report/feedback.js';
import { skipLines, unexplained } from '../../report/skips.js';
import type { Turn } from '../turn.js';

export const MAX_NOTICE_BYTES = 1500;
const MAX_SKIP_LINES = 4;

/** Decides which findings are reported to one agent, and remembers the warnings already reported. */
export class Messenger {
  private readonly warningKeys = new Map<Finding, string>();

  constructor(
    private readonly turn: Turn,
    private readonly agent: string,
  ) {}

  /**
   * Leaves out the warnings already reported. The agent cannot fix a `limit` finding, so the user gets it instead: once
   * after a tool, and again at every stop.
   */
  routeFindings(findings: readonly Finding[], isStop: boolean): Finding[] {
    const { cwd, session, channels } = this.turn;
    const limits = findings.filter(
      ({ code, file }) => code === 'limit' && (isStop || session.markReported(`limit ${join(cwd, file)}`)),
    );
    if (limits.length > 0)
      channels.notify(
        this.report(
          'contract: the checker could not check these, and does not block the agent for them:',
          limits,
          MAX_NOTICE_BYTES,
        ),
      );
    const rest = findings.filter(({ code }) => code !== 'limit');
    for (const [warning, occurrence] of occurrencesOf(rest.filter((finding) => !isError(finding))))
      this.warningKeys.set(warning, [this.agent, join(cwd, warning.file), warning.fingerprint, occurrence].join('\0'));
    return rest.filter((finding) => isError(finding) || !session.wasReported(this.warningKeys.get(finding) ?? ''));
  }

  /** Tells the user of each skip once a turn. A file that the hook had no time for is named each time. */
  notifySkips(skips: readonly Skip[]): void {
    const { session, channels } = this.turn;
    const keyOf = ({ file, reason }: Skip): string => `skip ${session.start?.time} ${file} ${reason}`;
    const due = unexplained(skips).filter(
      (skip) => skip.kind === 'deadline' || (skip.kind !== 'stage' && !session.wasReported(keyOf(skip))),
    );
    if (due.length === 0) return;
    session.markAllReported([...new Set(due.map(keyOf))]);
    channels.notify(['contract: some rules did not run.', ...skipLines(due, MAX_SKIP_LINES)].join('\n'));
  }

  /** Names the command that prints what the findings say is lost. */
  howToRestore(findings: readonly Finding[], folder = this.turn.cwd): string | undefined {
    const { turn } = this;
    const files = [...new Set(findings.filter(isRefusedChange).map(({ file }) => join(turn.cwd, file)))];
    const [first, ...others] = files.length > 0 ? turn.historyWith([]).recordLosses(files) : [];
    if (first === undefined) return undefined;
    const name = shellWord(displayPath(folder, first).replace(/^-/, './-'));
    const command = escapeControls(ownCommand(`before ${name}`, folder));
    return `\`${command}\` prints the earlier version of the file${others.length > 0 ? ', and works for the others too' : ''}.`;
  }

  /** Formats the findings, and marks as reported the warnings that fit in the text. */
  report(opening: string, findings: readonly Finding[], maxBytes = MAX_FEEDBACK_BYTES): string {
    const { text, shown } = fitFeedback(opening, findings, maxBytes);
    this.turn.session.markAllReported(shown.flatMap((finding) => this.warningKeys.get(finding) ?? []));
    return text;
  }
}
