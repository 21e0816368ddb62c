import { isError } from '../model/finding.js';
import { occurrencesOf } from '../model/fingerprint.js';
import { hashOf } from '../model/hash.js';
import type { Formatter } from './format.js';
import { fullMessage, ruleIdOf } from './plain.js';

/** GitLab's Code Quality report. It shows one finding for each fingerprint, so no two may share one. */
export const formatGitlab: Formatter = ({ report: { findings } }) => {
  const occurrences = occurrencesOf(findings);
  const issues = findings.map((finding) => ({
    description: fullMessage(finding),
    check_name: ruleIdOf(finding),
    fingerprint: hashOf(`${finding.fingerprint} ${occurrences.get(finding)} ${finding.file}`),
    severity: isError(finding) ? 'major' : 'minor',
    location: { path: finding.file, lines: { begin: finding.line, end: finding.endLine } },
  }));
  return `${JSON.stringify(issues, null, 2)}\n`;
};
