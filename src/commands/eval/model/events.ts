// Streamed replies. A path or a secret may be cut across chunks, so each run of chunks is joined into one.

import { listAt } from '../../../agent/clients/evidence.js';
import { type Data, type DataObject, isObject, memberAt, textAt } from '../../../model/data.js';
import { tryParseJson } from '../../../model/json.js';

export interface ServerEvent {
  readonly event?: string;
  /** A string if the data is not a JSON object, such as `[DONE]`. */
  readonly data: DataObject | string;
}

/** A piece of streamed text, at `holder[key]`. All pieces of one text have the same `stream`. */
interface Piece {
  readonly stream: string;
  readonly holder: DataObject;
  readonly key: string;
}

export function parseEvents(text: string): ServerEvent[] {
  return text.split(/\r?\n\r?\n/).flatMap((block) => {
    const valuesOf = (field: RegExp): string[] => Array.from(block.matchAll(field), ([, value = '']) => value);
    const [[event], lines] = [valuesOf(/(?:^|\n)event: ?([^\r\n]*)/g), valuesOf(/(?:^|\n)data: ?([^\r\n]*)/g)];
    const parsed = tryParseJson(lines.join('\n'));
    return lines.length === 0
      ? []
      : { ...(event ? { event } : {}), data: isObject(parsed) ? parsed : lines.join('\n') };
  });
}

export function writeEvents(events: readonly ServerEvent[]): string {
  return events
    .map(({ event, data }) => {
      const lines = (typeof data === 'string' ? data : JSON.stringify(data)).split('\n');
      return `${event ? `event: ${event}\n` : ''}${lines.map((line) => `data: ${line}\n`).join('')}\n`;
    })
    .join('');
}

/** Joins the chunks of each text into its first event, and drops the events that are then empty. */
export function mergeEvents(events: readonly ServerEvent[]): ServerEvent[] {
  const firstPieces = new Map<string, Piece>();
  return structuredClone(events).filter(({ data }) => {
    if (typeof data === 'string') return true;
    const pieces = piecesOf(data);
    const later = pieces.filter((piece) => {
      const first = firstPieces.get(piece.stream);
      if (!first) firstPieces.set(piece.stream, piece);
      else
        [first.holder[first.key], piece.holder[piece.key]] = [
          `${first.holder[first.key]}${piece.holder[piece.key]}`,
          '',
        ];
      return first !== undefined;
    });
    return later.length === 0 || later.length < pieces.length || hasMoreThanText(data);
  });
}

function piecesOf(data: DataObject): Piece[] {
  const within = (holder: Data, keys: readonly string[], ...name: Data[]): Piece[] =>
    keys.flatMap((key) =>
      isObject(holder) && textAt(holder, key) ? { stream: JSON.stringify([...name, key]), holder, key } : [],
    );
  const at = (key: string): Data => memberAt(data, key);
  const type = textAt(data, 'type') ?? '';
  // Anthropic's Messages, OpenAI's Responses, and OpenAI's Chat Completions.
  if (type === 'content_block_delta') return within(at('delta'), ['text', 'partial_json', 'thinking'], at('index'));
  if (type.endsWith('.delta') && !type.endsWith('audio.delta'))
    return within(data, ['delta'], ...['type', 'item_id', 'output_index', 'content_index', 'summary_index'].map(at));
  return listAt(data, 'choices').flatMap((choice) => [
    ...within(
      memberAt(choice, 'delta'),
      ['content', 'refusal', 'reasoning', 'reasoning_content'],
      memberAt(choice, 'index'),
    ),
    ...listAt(choice, 'delta', 'tool_calls').flatMap((call) =>
      within(memberAt(call, 'function'), ['arguments'], memberAt(choice, 'index'), memberAt(call, 'index')),
    ),
  ]);
}

/** Besides text, a chat chunk may carry the finish reason, the usage or a tool's name. */
function hasMoreThanText(data: DataObject): boolean {
  const opensCall = (choice: Data): boolean =>
    listAt(choice, 'delta', 'tool_calls').some((call) => textAt(call, 'function', 'name'));
  return (
    memberAt(data, 'usage') !== null ||
    listAt(data, 'choices').some((choice) => textAt(choice, 'finish_reason') || opensCall(choice))
  );
}
