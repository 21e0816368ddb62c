// Separates the text that an agent was shown from the echoes of its own words.

import { basename, resolve } from 'node:path';
import { withoutLaunchers } from '../../model/commands/layers.js';
import { type Data, isObject, textAt } from '../../model/data.js';
import { toText } from '../../model/json.js';
import { type SimpleCommand, simpleCommandsOf } from '../../model/shell.js';
import type { TranscriptCall } from '../../model/transcript.js';
import { digitRunPattern } from '../../numbers/grammar.js';
import { findBareUrls } from '../../prose/urls.js';
import type { ToolResult } from '../clients/evidence.js';
import { isEchoingTool } from '../clients/index.js';

/** Programs that print parts of the files that they are given. */
const READERS = /^(?:cat|tac|nl|bat|head|tail|less|more|sed|awk|cut|sort|uniq|jq|yq|[ef]?grep|rg|type|Get-Content)$/;
const FETCHERS = /^(?:curl|wget|https?|lynx|w3m|Invoke-WebRequest)$/;
const FAILED_FETCH =
  /^(?:curl: \(\d+\)|wget: )|\b(?:ERROR |HTTP\/[\d.]+ |<title>\s*)[45]\d\d\b|\b404:? (?:Page )?Not Found/im;
const FETCHING_TOOL = /fetch|browse|navigate|scrape|crawl|(?:open|read|get|visit)_?(?:url|page)/i;
/** What a tool puts before a line of a file: its name, its number, or the sign of a diff. */
const LINE_LABEL = /^(?:[^\s:]+[:-](?=\d+[:-])|[^\s:]+\.\w+:)?(?:\s*L?\d+[:\t→-])?[+]?/;
const WEB_ADDRESS = /(?:https?:\/\/|www\.)[^\s<>"'`\\]*[^\s<>"'`\\.,;:!?)\]}]/;
const URL_OR_NUMBER = new RegExp(`${WEB_ADDRESS.source}|${digitRunPattern(false)}`, 'g');
/** A shorter line of output may equal a line that the agent wrote by chance. */
const MIN_ECHOED_LENGTH = 12;

/** Must be given the calls of a conversation in order. */
export class SeenTextCollector {
  readonly seen: string[] = [];
  /** What the agent put into its writes and commands. */
  readonly typed: string[] = [];
  private readonly writtenFiles = new Set<string>();
  private readonly writtenLines = new Set<string>();

  /** Text that the client put before the agent. */
  addShown(text: string, file: string | undefined): void {
    if (file === undefined || !this.writtenFiles.has(file)) this.seen.push(text);
  }

  addCall(call: TranscriptCall, cwd: string, { isFromPerson, isSeen }: ToolResult): void {
    if (isFromPerson) {
      this.seen.push(call.output);
      return;
    }
    const { kind, command = '', written, ok } = call;
    const commands = simpleCommandsOf(command);
    const targets = commands.flatMap(filesWrittenBy).map((path) => resolve(cwd, path));
    const typed = kind === 'read' || kind === 'fetch' || kind === 'search' ? [] : typedIn(call.input);
    this.typed.push(...typed);
    for (const file of [...written, ...targets]) this.writtenFiles.add(file);
    for (const line of written.length + targets.length > 0 ? typed.flatMap((text) => text.split('\n')) : [])
      if (line.trim().length >= MIN_ECHOED_LENGTH) this.writtenLines.add(line.trim());
    // A suite that fails still prints true counts. What a failed fetch prints is no page.
    const isShown = ok !== false || isSeen || (kind === 'shell' && !commands.some(isFetch));
    if (!isShown || kind === 'write' || isEchoingTool(call.tool)) return;
    const shown = this.readsOwnWords(call, commands, cwd)
      ? ''
      : withoutEchoes(withoutLineNumbers(this.withoutOwnLines(call), call, commands), call, commands);
    this.seen.push(...[shown, ...(ok === false ? [] : fetchedBy(call, commands))].filter((text) => text.trim() !== ''));
  }

  private readsOwnWords({ kind, input }: TranscriptCall, commands: readonly SimpleCommand[], cwd: string): boolean {
    const isWritten = (path: string): boolean => this.writtenFiles.has(resolve(cwd, path));
    if (kind !== 'shell') return kind !== 'fetch' && textsIn(input).some(isWritten);
    const programs = commands.map(({ words }) => withoutLaunchers(words));
    // The checker's own findings quote what the agent wrote.
    const runsChecker = programs.some((words) =>
      words.slice(0, 2).some((word) => /^contract(?:\.cjs)?$/.test(basename(word))),
    );
    const readers = programs.filter(([program = '']) => READERS.test(basename(program)));
    return runsChecker || readers.some((words) => words.slice(1).some(isWritten));
  }

  private withoutOwnLines({ kind, output }: TranscriptCall): string {
    if (kind === 'fetch' || kind === 'read' || this.writtenLines.size === 0) return output;
    const isOwn = (line: string): boolean =>
      this.writtenLines.has(line.trim()) || this.writtenLines.has(line.replace(LINE_LABEL, '').trim());
    return output
      .split('\n')
      .filter((line) => !isOwn(line))
      .join('\n');
  }
}

function isFetch({ words }: SimpleCommand): boolean {
  return FETCHERS.test(withoutLaunchers(words)[0] ?? '');
}

function withoutLineNumbers(
  output: string,
  { kind, tool }: TranscriptCall,
  commands: readonly SimpleCommand[],
): string {
  const isNumbering = ({ words: [program = '', ...rest] }: SimpleCommand): boolean =>
    program === 'nl' ||
    (/^(?:[ef]?grep|rg|cat)$/.test(program) && rest.some((word) => /^-\w*n|^--line-number$/.test(word)));
  const isNumbered = kind === 'search' ? !/web/i.test(tool) : commands.some(isNumbering);
  return isNumbered ? output.replace(/^([^\s:]+\.\w+[:-]| *)L?\d+[:\t]/gm, '$1 ') : output;
}

function filesWrittenBy({ words, targets }: SimpleCommand): string[] {
  const [program, ...args] = withoutLaunchers(words);
  // What a download or another program puts in a file is not the agent's own.
  return /^(?:echo|printf|cat|tee)$/.test(program ?? '') ? [...targets, ...(program === 'tee' ? args : [])] : [];
}

function textsIn(data: Data): string[] {
  if (Array.isArray(data)) return data.flatMap(textsIn);
  return isObject(data) ? Object.values(data).flatMap(textsIn) : [toText(data)];
}

/** The texts in a call's input, without the old text by which an edit or a patch finds its place. */
function typedIn(data: Data): string[] {
  if (Array.isArray(data)) return data.flatMap(typedIn);
  if (isObject(data))
    return Object.entries(data).flatMap(([key, member]) => (/^old_?str/i.test(key) ? [] : typedIn(member)));
  const text = toText(data);
  return [text.includes('*** Begin Patch') ? text.replace(/^(?:\+|[- @].*)/gm, '') : text];
}

function withoutEchoes(
  output: string,
  { kind, tool, input, command }: TranscriptCall,
  commands: readonly SimpleCommand[],
): string {
  // A match in a file is what the file says, even if the agent searched for those very words.
  if (kind === 'read' || (kind === 'search' && !/web/i.test(tool)))
    return textsIn(input).reduce((text, own) => text.replaceAll(`pattern "${own}"`, ''), output);
  const own = command === undefined ? textsIn(input) : echoedBy(command, commands);
  const tokens = new Set(own.flatMap((text) => text.match(URL_OR_NUMBER) ?? []));
  const sentences = own.filter((text) => text.split(' ').length > 3);
  const rest = sentences.reduce((text, sentence) => text.replaceAll(sentence, ' '), output);
  const lines = rest
    .split('\n')
    .filter((line) => !(line.includes(' ') && sentences.some((text) => text.includes(line.trim()))));
  return lines.join('\n').replace(URL_OR_NUMBER, (token) => (tokens.has(token) ? ' ' : token));
}

/** The parts of a command that could come back in its output. The 20 of `tail -n 20` is not among them. */
function echoedBy(command: string, commands: readonly SimpleCommand[]): string[] {
  const words = commands.flatMap((each) => {
    const [program = '', ...args] = withoutLaunchers(each.words);
    if (READERS.test(basename(program))) return [];
    return /^(?:echo|printf)$/.test(program) ? args.join(' ') : args.filter((word) => /[\s(]|:\/\//.test(word));
  });
  return /<<(?!<)/.test(command) ? [...words, ...command.split('\n').slice(1)] : words;
}

function fetchedBy({ kind, tool, input, output, ok }: TranscriptCall, commands: readonly SimpleCommand[]): string[] {
  const urlsIn = (texts: readonly string[]): string[] =>
    texts.flatMap((text) => findBareUrls(text).map(({ start, end }) => text.slice(start, end)));
  const url = textAt(input, 'url');
  if (kind === 'fetch' || (kind === 'other' && FETCHING_TOOL.test(tool)))
    return url === undefined ? urlsIn(textsIn(input)) : [url];
  // curl succeeds on a page that is not there, so its output has to tell.
  if (FAILED_FETCH.test(output.slice(0, 2000)) || (ok === null && output.trim() === '')) return [];
  return urlsIn(commands.filter(isFetch).flatMap(({ words }) => withoutLaunchers(words)));
}
