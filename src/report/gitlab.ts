import { isError } from '../model/finding.js';
import { occurrencesOf } from '../model/fingerprint.js';
import { toPublicSkips } from '../model/skip.js';
import { hashOf } from '../util/hash.js';
import type { Formatter } from './format.js';
import { fullMessage, ruleIdOf } from './plain.js';
import { describeSkip, unexplained } from './skips.js';

/** GitLab's Code Quality report. GitLab shows one finding for each fingerprint, so fingerprints must be unique. */
export const formatGitlab: Formatter = ({ report: { findings }, skips }) => {
  const occurrences = occurrencesOf(findings);
  const issues = findings.map((finding) => ({
    description: fullMessage(finding),
    check_name: ruleIdOf(finding),
    fingerprint: hashOf(`${finding.fingerprint} ${occurrences.get(finding)} ${finding.file}`),
    severity: isError(finding) ? 'major' : 'minor',
    location: { path: finding.file, lines: { begin: finding.line, end: finding.endLine } },
  }));
  const notes = toPublicSkips(unexplained(skips)).map((skip) => ({
    description: describeSkip(skip),
    check_name: 'skipped',
    fingerprint: hashOf(`skipped ${ruleIdOf(skip)} ${skip.file}`),
    severity: 'info',
    location: { path: skip.file, lines: { begin: 1, end: 1 } },
  }));
  return `${JSON.stringify([...issues, ...notes], null, 2)}\n`;
};
