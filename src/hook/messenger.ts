import { join } from 'node:path';
import type { Finding } from '../model/finding.js';
import { isError } from '../model/finding.js';
import { occurrencesOf } from '../model/fingerprint.js';
import { fitFeedback, MAX_FEEDBACK_BYTES } from '../report/feedback.js';
import type { Project } from './project.js';

export const MAX_NOTICE_BYTES = 1500;

/** Decides which findings one agent hears, and remembers the warnings that it has heard. */
export class Messenger {
  private readonly warningKeys = new Map<Finding, string>();

  constructor(
    private readonly project: Project,
    private readonly agent: string,
  ) {}

  /**
   * Leaves out the warnings that the agent has heard. A `limit` is the checker's trouble and goes to the person:
   * once after a tool, and again at every stop.
   */
  forAgent(findings: readonly Finding[], isStop: boolean): Finding[] {
    const { cwd, session, channels } = this.project;
    const limits = findings.filter(
      ({ code, file }) => code === 'limit' && (isStop || session.isNews(`limit ${join(cwd, file)}`)),
    );
    if (limits.length > 0)
      channels.notify(
        this.tell(
          'contract: the checker could not check these, and does not hold the agent for them:',
          limits,
          MAX_NOTICE_BYTES,
        ),
      );
    const rest = findings.filter(({ code }) => code !== 'limit');
    for (const [warning, occurrence] of occurrencesOf(rest.filter((finding) => !isError(finding))))
      this.warningKeys.set(warning, [this.agent, join(cwd, warning.file), warning.fingerprint, occurrence].join('\0'));
    return rest.filter((finding) => isError(finding) || !session.isTold(this.warningKeys.get(finding) ?? ''));
  }

  /** Only the warnings that fit in the text count as told. */
  tell(opening: string, findings: readonly Finding[], room = MAX_FEEDBACK_BYTES): string {
    const { text, shown } = fitFeedback(opening, findings, room);
    this.project.session.noteTold(shown.flatMap((finding) => this.warningKeys.get(finding) ?? []));
    return text;
  }
}
