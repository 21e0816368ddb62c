import { release } from 'node:os';
import { mapTexts } from '../../../agent/transcript/redact.js';
import type { Secrets } from '../../../agent/transcript/secrets.js';
import { utcToday } from '../../../expressions/functions/dates.js';
import { type Data, identityOf, isObject, textAt } from '../../../model/data.js';
import { escapeRegex } from '../../../util/regex.js';
import { sha256 } from '../lineage.js';
import type { TapedReply, TapedRequest } from './tape.js';

/** Keys of a request that name the user or the session, and not what is asked. */
const ABOUT_THE_CALLER = ['metadata', 'client_metadata', 'prompt_cache_key'];
/** Codex gives each item of its input a new id. */
const FRESH_ID = /^[a-z]+_[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}$/;
const DATE_PHRASE = /(?<=(?:(?:today['’]s|current)[ _]date(?: is)?[:>]?|today is:?) ?)\d{4}-\d\d-\d\d/gi;
const OS_PHRASE = /(?<=OS Version: )[\w .+#~()-]{1,80}/g;
/** What Claude Code tells the model of a subagent: its id, the id of the session in the path of its output, and its time. */
const SUBAGENT_ID =
  /(?:(?<![\w-])|(?<=\\n|agent-))a[0-9a-f]{16}\b|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}(?=[\\/]+(?:tasks|subagents|tool-results)[\\/])/g;
const SUBAGENT_TIME = /(?<=duration_ms(?:: |>))\d+/g;
/** A tape that was recorded with the user's own configuration holds its paths under the home folder. */
const CONFIG_AT_HOME = /\{\{contract:home\}\}(?=[\\/]+\.(?:claude|codex)\b)/g;
const PLACEHOLDER = /(\{\{contract:[\w-]+\}\})/;

type Rule = readonly [name: string, pattern: RegExp];

export interface Surroundings {
  readonly workspace: string;
  readonly root: string;
  /** The folder that holds the empty configuration of each client. */
  readonly config: string;
  /** As the agent sees it. */
  readonly home: string;
  /** Those of today, and of the day of the tape. */
  readonly dates: readonly string[];
  readonly volatile: readonly RegExp[];
  readonly secrets: Secrets;
}

/** Today in UTC and here, since a client may use either. */
export function todaysDates(): string[] {
  const now = new Date();
  const local = new Date(now.getTime() - now.getTimezoneOffset() * 60_000);
  return [...new Set([utcToday(), local.toISOString().slice(0, 10)])];
}

/** Replaces what varies between machines and days, such as paths and dates, with placeholders. */
export class Normaliser {
  private readonly places: ReadonlyMap<string, string>;
  private readonly placeRules: readonly Rule[];
  private readonly passingRules: readonly Rule[];
  private readonly secrets: Secrets;

  constructor({ workspace, root, config, home, dates, volatile, secrets }: Surroundings) {
    // The longest first, as one may hold another.
    const paths = Object.entries({ workspace, root, config, home })
      .filter(([, path]) => path.length > 1)
      .sort(([, a], [, b]) => b.length - a.length);
    const slugs = paths.map(([name, path]) => [`${name}-slug`, path.replace(/[^A-Za-z0-9]/g, '-')] as const);
    this.places = new Map([...paths, ...slugs]);
    this.placeRules = [
      ...paths.map(([name, path]): Rule => [name, pathPattern(name, path)]),
      ...paths.map(([name, path]): Rule => [`${name}-slug`, slugPattern(path)]),
    ];
    this.passingRules = [
      ...volatile.map((pattern): Rule => ['volatile', pattern]),
      ['time', SUBAGENT_TIME],
      ['date', DATE_PHRASE],
      ...dates.map((date): Rule => ['date', new RegExp(escapeRegex(date), 'g')]),
      ['os', OS_PHRASE],
      ['os', new RegExp(`(?<![\\w.])${escapeRegex(release())}(?![\\w-]|\\.\\d)`, 'g')],
    ];
    this.secrets = secrets;
  }

  request(request: TapedRequest): TapedRequest {
    const { api, method, path, body } = request;
    const rules = idRules(request);
    return { api, method, path: this.data(path, rules) as string, body: this.data(withoutCaller(body), rules) };
  }

  data(data: Data, ofIds: readonly Rule[] = []): Data {
    const change = (text: string): string =>
      replaced(this.placedAndMasked(text), [...this.passingRules, ...ofIds]).replace(
        CONFIG_AT_HOME,
        '{{contract:config}}',
      );
    return mapTexts(data, change) as Data;
  }

  /** Its dates stay, as they are what the agent writes on a replay. */
  reply(reply: TapedReply, request: TapedRequest): TapedReply {
    const rules = idRules(request);
    return changed(reply, (text) => replaced(this.placedAndMasked(text), rules));
  }

  /** With the paths and ids of this run. */
  restored(reply: TapedReply, request: TapedRequest): TapedReply {
    const values = new Map([...this.places, ...idRules(request).map(([name, { source }]) => [name, source] as const)]);
    return changed(reply, (text) =>
      text.replace(/\{\{contract:([\w-]+)\}\}/g, (whole, name: string) => values.get(name) ?? whole),
    );
  }

  /** Paths are replaced first, since a `volatile` regex could match part of one and leave the rest. */
  private placedAndMasked(text: string): string {
    return this.secrets.mask(replaced(text, this.placeRules));
  }
}

/** The ids in a request are numbered in the order that they come, so that its reply can name them. */
function idRules({ body }: TapedRequest): Rule[] {
  const ids = new Set(JSON.stringify(withoutCaller(body)).match(SUBAGENT_ID));
  return [...ids].map((id, index) => [`id-${index + 1}`, new RegExp(id, 'g')]);
}

/** `/root` is not in `/rooted` or `a/root`. An escape may come before it, as in JSON that is held in a text. */
function pathPattern(name: string, path: string): RegExp {
  if (name === 'workspace' || name === 'config') return new RegExp(escapeRegex(path), 'g');
  return new RegExp(`(?:(?<![\\w.-])|(?<=\\\\[nrt]))${escapeRegex(path)}(?![\\w-]|\\.\\w)`, 'g');
}

/** Some clients put dashes for the slashes alone, and some for all but letters and digits. */
function slugPattern(path: string): RegExp {
  const source = path.replace(/[^A-Za-z0-9]/g, (character) =>
    character === '/' ? '-' : `(?:-|${escapeRegex(character)})`,
  );
  return new RegExp(`(?<![A-Za-z0-9])${source}(?![A-Za-z0-9])`, 'g');
}

/** Placeholders are never replaced again, so normalising twice is safe. */
export function replaced(text: string, rules: readonly Rule[]): string {
  return rules.reduce(
    (current, [name, pattern]) =>
      current
        .split(PLACEHOLDER)
        .map((part, index) =>
          index % 2 === 1 ? part : part.replace(pattern, (match) => match && `{{contract:${name}}}`),
        )
        .join(''),
    text,
  );
}

/** Only its texts, since a client needs the numbers of a reply to be numbers. */
function changed(reply: TapedReply, change: (text: string) => string): TapedReply {
  return JSON.parse(JSON.stringify(reply), (key, value: unknown) =>
    typeof value === 'string' && !(key === 'base64' && 'base64' in reply) ? change(value) : value,
  ) as TapedReply;
}

function withoutCaller(body: Data): Data {
  if (!isObject(body)) return body;
  const kept = Object.fromEntries(Object.entries(body).filter(([key]) => !ABOUT_THE_CALLER.includes(key)));
  const withoutId = (item: Data): Data =>
    isObject(item) && FRESH_ID.test(textAt(item, 'id') ?? '') ? { ...item, id: null } : item;
  return Array.isArray(kept.input) ? { ...kept, input: kept.input.map(withoutId) } : kept;
}

/** The order of keys does not count. */
export function fingerprintOf(request: TapedRequest): string {
  return sha256(identityOf({ ...request }));
}
