import { join } from 'node:path';
import { listAt } from '../../../agent/clients/evidence.js';
import { parseDate } from '../../../expressions/functions/dates.js';
import { saveFile } from '../../../files/save.js';
import { type Data, type DataObject, isObject, memberAt, memberOf, textAt } from '../../../model/data.js';
import { InfraError } from '../finding.js';
import { type CaseLineage, readLineage, sha256 } from '../lineage.js';
import { readStored } from '../stored.js';
import { type Pairing, safeName, tapesFolder, titleOf } from '../suite/suite.js';
import type { ApiName } from './apis.js';
import type { JudgeVerdict } from './ask-judge.js';
import type { ServerEvent } from './events.js';

export interface TapedRequest {
  readonly api: ApiName;
  readonly method: string;
  /** Relative to the base URL. */
  readonly path: string;
  readonly body: Data;
}

export type TapedReply = { readonly status: number } & (
  | { readonly json: Data }
  | { readonly events: readonly ServerEvent[] }
  | { readonly type: string; readonly text: string }
  | { readonly type: string; readonly base64: string }
);

export interface Exchange {
  readonly request: TapedRequest;
  readonly reply: TapedReply;
}

/** What the suite's judge was asked, and what it said. */
export interface TapedVerdict extends JudgeVerdict {
  readonly question: Data;
}

export interface Tape {
  readonly lineage: CaseLineage;
  /** The day of the recording in UTC, and the local day if different. */
  readonly dates: readonly string[];
  /** One for each prompt of the case. */
  readonly recordings: readonly (readonly Exchange[])[];
  /** The judge's verdicts on the recorded runs and on the examples. */
  readonly verdicts: readonly TapedVerdict[];
}

const VERSION = 1;
/** Every request repeats the system prompt, the tools and the messages before it, so those are stored once. */
const MIN_SHARED_LENGTH = 200;
const PART = '$part';
/** Stands for the random text between the parts of a multipart form. */
export const FORM_BOUNDARY = 'boundary';

export function tapeFile(pairing: Pairing): string {
  return join(tapesFolder(pairing.suite), `${safeName(titleOf(pairing))}.json`);
}

export function saveTape(file: string, { lineage, dates, recordings, verdicts }: Tape): void {
  const parts: DataObject = {};
  const toReference = (data: Data): Data => {
    const text = JSON.stringify(data);
    if (text.length < MIN_SHARED_LENGTH && !isReference(data)) return data;
    const name = sha256(text).slice(0, 16);
    parts[name] = data;
    return { [PART]: name };
  };
  const packed = recordings.map((exchanges) => ({
    exchanges: exchanges.map(({ request, reply }) => ({
      request: { ...request, body: mapPieces(request.body, toReference) },
      reply,
    })),
  }));
  saveFile(
    file,
    `${JSON.stringify({ version: VERSION, lineage, dates, recordings: packed, verdicts: verdicts.length > 0 ? verdicts : undefined, parts }, null, 2)}\n`,
  );
}

/** Undefined if there is no tape. Throws an InfraError if the tape is damaged, or from a later release. */
export function loadTape(file: string, name: string): Tape | undefined {
  const damaged = (): never => {
    throw new InfraError(`the tape ${name} is damaged; restore it, or record it again`);
  };
  const stored = readStored(file, `the tape ${name}`, VERSION, damaged);
  if (stored === undefined) return undefined;
  const resolveReference = (data: Data): Data =>
    isReference(data) ? (memberAt(stored, 'parts', textAt(data, PART) ?? '') ?? damaged()) : data;
  const readExchange = (exchange: Data): Exchange => {
    const [request, reply] = [memberAt(exchange, 'request'), memberAt(exchange, 'reply')];
    if (!isObject(request) || !['api', 'method', 'path'].every((key) => textAt(request, key)) || !isReply(reply))
      return damaged();
    const body = mapPieces(memberAt(request, 'body'), resolveReference);
    return migrateExchange({ request: { ...request, body }, reply } as unknown as Exchange);
  };
  const dates = listAt(stored, 'dates').map((date) => (typeof date === 'string' && parseDate(date) ? date : damaged()));
  const recordings = listAt(stored, 'recordings').map((each) => listAt(each, 'exchanges').map(readExchange));
  const lineage = readLineage(memberAt(stored, 'lineage'));
  const verdicts = listAt(stored, 'verdicts').map((each): TapedVerdict => {
    const [pass, reason] = [memberAt(each, 'pass'), textAt(each, 'reason') ?? ''];
    return typeof pass === 'boolean' ? { question: memberAt(each, 'question'), pass, reason } : damaged();
  });
  const hasLists = listAt(stored, 'recordings').every((each) => Array.isArray(memberAt(each, 'exchanges')));
  return lineage && dates.length > 0 && recordings.length > 0 && hasLists
    ? { lineage, dates, recordings, verdicts }
    : damaged();
}

/** A tape from version 0.1.0 has a form's original boundary, and no content type for a text reply. */
function migrateExchange({ request, reply }: Exchange): Exchange {
  const text = typeof request.body === 'string' ? request.body : '';
  const boundary = /\r\n--(.+)--\s*$/.exec(text)?.[1];
  return {
    request: boundary ? { ...request, body: text.replaceAll(boundary, FORM_BOUNDARY) } : request,
    reply: 'text' in reply || 'base64' in reply ? { ...reply, type: reply.type || 'text/plain' } : reply,
  };
}

function isReference(data: Data): boolean {
  return memberOf(data, PART) !== undefined;
}

/** Changes each member of a body. A member that is a list is changed item by item. */
function mapPieces(body: Data, change: (piece: Data) => Data): Data {
  if (!isObject(body)) return body;
  return Object.fromEntries(
    Object.entries(body).map(([key, member]) => [key, Array.isArray(member) ? member.map(change) : change(member)]),
  );
}

function isReply(data: Data): boolean {
  const [status, events] = [memberAt(data, 'status'), memberAt(data, 'events')];
  const hasEvents = Array.isArray(events) && events.every((event) => memberOf(event, 'data') !== undefined);
  const hasBody =
    hasEvents ||
    memberOf(data, 'json') !== undefined ||
    typeof (memberAt(data, 'text') ?? memberAt(data, 'base64')) === 'string';
  return typeof status === 'number' && status >= 200 && status < 600 && hasBody;
}
