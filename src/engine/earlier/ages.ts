// Tells which of two findings is on the new record.

import type { ContractRoot } from '../../contract/root.js';
import type { Document } from '../../documents/document.js';
import { loadDocument } from '../../documents/load.js';
import { type Data, identityOf, isScalar, type Key } from '../../model/data.js';
import type { Finding } from '../../model/finding.js';
import { parsePath } from '../../model/path.js';
import type { RawFinding } from '../findings/raw-finding.js';
import type { Versions } from './versions.js';

/** A larger file is not worth reading twice more for this. */
const MAX_MB = 8;

type Position = Pick<Finding, 'file' | 'line' | 'path'>;

interface FileVersions {
  readonly today: Document;
  /** The identity of every element of every list in the earlier version. */
  readonly elements: ReadonlySet<string>;
  readonly lines: ReadonlySet<string>;
}

const known = new WeakMap<Versions, Map<string, FileVersions | 'new' | 'same'>>();

/**
 * From 0 to 1: the share of the records around the position that the earlier version has too. A position in no list goes
 * by the text of its line. Everything is old where nothing is known.
 */
export function ageOf({ file, line, path }: Position, versions: Versions): number {
  const both = versionsOfFile(file, versions);
  if (typeof both === 'string') return Number(both === 'same');
  const keys = keysOf(path);
  const records = keys
    .map((key, depth) => (typeof key === 'number' ? both.today.dataAt(keys.slice(0, depth + 1)) : undefined))
    .filter((data) => data !== undefined && !(data instanceof Error));
  if (records.length === 0) return Number(both.lines.has(both.today.fileLines.textOf(line).trim()));
  return records.filter((data) => both.elements.has(identityOf(data as Data))).length / records.length;
}

/** Moves a finding about two values that clash to the value that is new. Its fingerprint stays. */
export function onNewerTwin(rawFinding: RawFinding, versions: Versions): RawFinding {
  const { finding, twin, sourceLine } = rawFinding;
  if (!twin || ageOf(twin, versions) >= ageOf(finding, versions)) return rawFinding;
  const both = versionsOfFile(twin.file, versions);
  const document = typeof both === 'string' ? open(twin.file, versions.today) : both.today;
  if (!document) return rawFinding;
  const keys = keysOf(twin.path);
  const span = document.dataAt(keys) === undefined ? document.lines.spanOf(twin.line) : document.spanOf(keys);
  const [{ line, column }, end] = [document.positionAt(span.start), document.positionAt(span.end)];
  return {
    ...rawFinding,
    finding: {
      ...finding,
      ...twin,
      line,
      column,
      endLine: end.line,
      endColumn: end.column,
      ...(finding.location && { location: document.locationOf(span) }),
    },
    sourceLine: sourceLine && document.fileLines.textOf(line),
  };
}

function keysOf(path: string): Key[] {
  return path === '' ? [] : (parsePath(path) as Key[]);
}

function versionsOfFile(path: string, versions: Versions): FileVersions | 'new' | 'same' {
  const byPath = known.get(versions) ?? new Map<string, FileVersions | 'new' | 'same'>();
  const both = byPath.get(path) ?? readVersions(path, versions);
  known.set(versions, byPath.set(path, both));
  return both;
}

function readVersions(path: string, { today: root, earlier }: Versions): FileVersions | 'new' | 'same' {
  const earlierRoot = earlier()?.root;
  if (earlierRoot && !earlierRoot.tree.find(path)) return 'new';
  const today = earlierRoot && open(path, root);
  const before = today && earlierRoot && open(path, earlierRoot);
  if (!today || !before) return 'same';
  const elements = new Set<string>();
  const collect = (data: Data): void => {
    if (isScalar(data) || data instanceof Error) return;
    for (const member of Object.values(data as object) as Data[]) {
      if (Array.isArray(data)) elements.add(identityOf(member));
      collect(member);
    }
  };
  collect(before.data);
  return { today, elements, lines: new Set(before.fileLines.text.split('\n').map((line) => line.trim())) };
}

function open(path: string, root: ContractRoot): Document | undefined {
  const { tree, contract } = root;
  const entry = tree.find(path);
  const limits = { ...contract.limits, data_mb: Math.min(contract.limits.data_mb, MAX_MB) };
  const document = entry?.kind === 'file' ? loadDocument(tree, entry, limits, root.formatFor(path)) : undefined;
  return document?.isReadable ? document : undefined;
}
