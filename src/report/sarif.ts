import { version } from '../../package.json';
import type { Finding } from '../model/finding.js';
import { occurrencesOf } from '../model/fingerprint.js';
import type { Formatter } from './format.js';
import { fullMessage } from './plain.js';

function ruleIdOf({ code, rule }: Finding): string {
  return rule === null ? code : `${code}/${rule}`;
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
    // SARIF reads [text](target) as a link, even in plain text.
    message: { text: fullMessage(finding).replaceAll('](', '\\](') },
    locations: [{ physicalLocation, logicalLocations: path === '' ? undefined : [{ fullyQualifiedName: path }] }],
  };
}

/** SARIF 2.1.0, for code scanning. */
export const formatSarif: Formatter = ({ report: { findings } }) => {
  const ruleIds = [...new Set(findings.map(ruleIdOf))].sort();
  const indexes = new Map(ruleIds.map((id, index) => [id, index]));
  const occurrences = occurrencesOf(findings);
  const run = {
    tool: { driver: { name: 'contract', version, rules: ruleIds.map((id) => ({ id })) } },
    columnKind: 'utf16CodeUnits',
    results: findings.map((finding) => resultOf(finding, indexes.get(ruleIdOf(finding)), occurrences.get(finding))),
  };
  return `${JSON.stringify({ $schema: 'https://json.schemastore.org/sarif-2.1.0.json', version: '2.1.0', runs: [run] }, null, 2)}\n`;
};
