import { version } from '../../package.json';
import { summaryOf } from '../directives/index.js';
import { compareText } from '../model/data.js';
import { errorsFirst, type Finding } from '../model/finding.js';
import { occurrencesOf } from '../model/fingerprint.js';
import { plural } from '../model/wording.js';
import { groupBy } from '../util/collections.js';
import type { Formatter } from './format.js';
import { fullMessage, ruleIdOf } from './plain.js';
import { skipLines } from './skips.js';

/** GitHub refuses a run with more results. */
const MAX_RESULTS = 25_000;

function ruleOf(id: string, { code, rule, hint, severity }: Finding): object {
  const summary = summaryOf(code);
  const advice = hint ?? 'Each finding says what to change. `contract explain FILE` shows how the rule reads the file.';
  return {
    id,
    shortDescription: { text: `Breaks the contract's rule ${rule ?? `"${code}"`}` },
    fullDescription: { text: `${code}: ${summary}` },
    help: { text: withoutLinks(advice) },
    defaultConfiguration: { level: severity },
  };
}

/** SARIF reads [text](target) as a link, even in plain text. */
function withoutLinks(text: string): string {
  return text.replaceAll('](', '\\](');
}

function uriOf(file: string): string {
  // Through a buffer, because encodeURIComponent throws on half a surrogate pair.
  return Buffer.from(file).toString().split('/').map(encodeURIComponent).join('/');
}

function resultOf(finding: Finding, ruleIndex: number | undefined, occurrence: number | undefined): object {
  const { severity, file, line, column, endLine, endColumn, path, fingerprint } = finding;
  const region = { startLine: line, startColumn: column, endLine, endColumn };
  const physicalLocation = { artifactLocation: { uri: uriOf(file) }, region };
  return {
    ruleId: ruleIdOf(finding),
    ruleIndex,
    level: severity,
    partialFingerprints: { 'contract/v1': `${fingerprint}:${occurrence}` },
    message: { text: withoutLinks(fullMessage(finding)) },
    locations: [{ physicalLocation, logicalLocations: path === '' ? undefined : [{ fullyQualifiedName: path }] }],
  };
}

/** All findings if they fit, and otherwise the first MAX_RESULTS, errors first. */
function mostSerious(findings: readonly Finding[]): readonly Finding[] {
  return findings.length <= MAX_RESULTS ? findings : errorsFirst(findings).slice(0, MAX_RESULTS);
}

/** SARIF 2.1.0, for code scanning. */
export const formatSarif: Formatter = ({ report, skips }) => {
  const findings = mostSerious(report.findings);
  const leftOut = report.findings.length + (report.summary.unlisted ?? 0) - findings.length;
  const notes = [
    ...(leftOut > 0
      ? [`Left out ${plural(leftOut, 'finding')}, since GitHub takes at most ${MAX_RESULTS} results`]
      : []),
    ...skipLines(skips),
  ].map((text) => ({ level: 'warning', message: { text: withoutLinks(text) } }));
  const byRule = [...groupBy(findings, ruleIdOf)].sort(([a], [b]) => compareText(a, b));
  const indexes = new Map(byRule.map(([id], index) => [id, index]));
  const occurrences = occurrencesOf(report.findings);
  const run = {
    tool: { driver: { name: 'contract', version, rules: byRule.map(([id, [first]]) => ruleOf(id, first)) } },
    invocations: notes.length > 0 ? [{ executionSuccessful: true, toolExecutionNotifications: notes }] : undefined,
    columnKind: 'utf16CodeUnits',
    results: findings.map((finding) => resultOf(finding, indexes.get(ruleIdOf(finding)), occurrences.get(finding))),
  };
  return `${JSON.stringify({ $schema: 'https://json.schemastore.org/sarif-2.1.0.json', version: '2.1.0', runs: [run] }, null, 2)}\n`;
};
