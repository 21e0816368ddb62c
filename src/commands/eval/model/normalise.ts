import { release } from 'node:os';
import { mapTexts } from '../../../agent/transcript/redact.js';
import type { Secrets } from '../../../agent/transcript/secrets.js';
import { type Data, identityOf, isObject, textAt } from '../../../model/data.js';
import { utcToday } from '../../../util/clock.js';
import { escapeRegex } from '../../../util/regex.js';
import { sha256 } from '../lineage.js';
import type { TapedReply, TapedRequest } from './tape.js';

/** Keys of a request that name the user or the session, and not what is asked. */
const CALLER_KEYS = ['metadata', 'client_metadata', 'prompt_cache_key'];
/** Codex gives each item of its input a new id. */
const CODEX_ITEM_ID = /^[a-z]+_[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}$/;
const DATE_PHRASE = /(?<=(?:(?:today['’]s|current)[ _]date(?: is)?[:>]?|today is:?) ?)\d{4}-\d\d-\d\d/gi;
const OS_PHRASE = /(?<=OS Version: )[\w .+#~()-]{1,80}/g;
/** Ids that Claude Code shows the model: a subagent's own, and the session's in the path of the subagent's output. */
const SUBAGENT_ID =
  /(?:(?<![\w-])|(?<=\\n|agent-))a[0-9a-f]{16}\b|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}(?=[\\/]+(?:tasks|subagents|tool-results)[\\/])/g;
const SUBAGENT_TIME = /(?<=duration_ms(?:: |>))\d+/g;
/** A recording without a key uses the configuration in the home folder, and its replay uses an empty one. */
const CONFIG_AT_HOME = /\{\{contract:home\}\}(?=[\\/]+\.(?:claude|codex)\b)/g;
const PLACEHOLDER = /(\{\{contract:[\w-]+\}\})/;

type Replacement = readonly [name: string, pattern: RegExp];

interface NormaliserOptions {
  readonly workspace: string;
  readonly root: string;
  /** The folder that holds the empty configuration of each client. */
  readonly config: string;
  /** The agent's home folder. */
  readonly home: string;
  /** Today's dates and the tape's. */
  readonly dates: readonly string[];
  readonly volatile: readonly RegExp[];
  readonly secrets: Secrets;
}

/** Today in UTC and in local time, since a client may use either. */
export function todaysDates(): string[] {
  const now = new Date();
  const local = new Date(now.getTime() - now.getTimezoneOffset() * 60_000);
  return [...new Set([utcToday(), local.toISOString().slice(0, 10)])];
}

/** Replaces what varies between machines and days, such as paths and dates, with placeholders. */
export class Normaliser {
  private readonly pathsByName: ReadonlyMap<string, string>;
  private readonly pathRules: readonly Replacement[];
  private readonly volatileRules: readonly Replacement[];
  private readonly secrets: Secrets;

  constructor({ workspace, root, config, home, dates, volatile, secrets }: NormaliserOptions) {
    // Longest first, since one path may contain another.
    const paths = Object.entries({ workspace, root, config, home })
      .filter(([, path]) => path.length > 1)
      .sort(([, a], [, b]) => b.length - a.length);
    const slugs = paths.map(([name, path]) => [`${name}-slug`, path.replace(/[^A-Za-z0-9]/g, '-')] as const);
    this.pathsByName = new Map([...paths, ...slugs]);
    this.pathRules = [
      ...paths.map(([name, path]): Replacement => [name, pathPattern(name, path)]),
      ...paths.map(([name, path]): Replacement => [`${name}-slug`, slugPattern(path)]),
    ];
    this.volatileRules = [
      ...volatile.map((pattern): Replacement => ['volatile', pattern]),
      ['time', SUBAGENT_TIME],
      ['date', DATE_PHRASE],
      ...dates.map((date): Replacement => ['date', new RegExp(escapeRegex(date), 'g')]),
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

  data(data: Data, rulesForIds: readonly Replacement[] = []): Data {
    const change = (text: string): string =>
      withPlaceholders(this.hidePathsAndSecrets(text), [...this.volatileRules, ...rulesForIds]).replace(
        CONFIG_AT_HOME,
        '{{contract:config}}',
      );
    return mapTexts(data, change) as Data;
  }

  /** A reply keeps its dates, since the agent must write the same dates in a replay. */
  reply(reply: TapedReply, request: TapedRequest): TapedReply {
    const rules = idRules(request);
    return mapStrings(reply, (text) => withPlaceholders(this.hidePathsAndSecrets(text), rules));
  }

  /** The reply with this run's paths and ids in place of the placeholders. */
  restored(reply: TapedReply, request: TapedRequest): TapedReply {
    const ids = idRules(request).map(([name, { source }]) => [name, source] as const);
    const values = new Map([...this.pathsByName, ...ids]);
    return mapStrings(reply, (text) =>
      text.replace(/\{\{contract:([\w-]+)\}\}/g, (whole, name: string) => values.get(name) ?? whole),
    );
  }

  /** Paths are replaced first, since a `volatile` regex could match part of one and leave the rest. */
  private hidePathsAndSecrets(text: string): string {
    return this.secrets.mask(withPlaceholders(text, this.pathRules));
  }
}

/** Numbers a request's ids in order of appearance, so that the reply can refer to them. */
function idRules({ body }: TapedRequest): Replacement[] {
  const ids = new Set(JSON.stringify(withoutCaller(body)).match(SUBAGENT_ID));
  return [...ids].map((id, index) => [`id-${index + 1}`, new RegExp(id, 'g')]);
}

/** `/root` must not match in `/rooted` or `a/root`, but may follow an escape, as in JSON inside a string. */
function pathPattern(name: string, path: string): RegExp {
  if (name === 'workspace' || name === 'config') return new RegExp(escapeRegex(path), 'g');
  return new RegExp(`(?:(?<![\\w.-])|(?<=\\\\[nrt]))${escapeRegex(path)}(?![\\w-]|\\.\\w)`, 'g');
}

/** Some clients replace only slashes with dashes, and others everything except letters and digits. */
function slugPattern(path: string): RegExp {
  const source = path.replace(/[^A-Za-z0-9]/g, (character) =>
    character === '/' ? '-' : `(?:-|${escapeRegex(character)})`,
  );
  return new RegExp(`(?<![A-Za-z0-9])${source}(?![A-Za-z0-9])`, 'g');
}

/** Placeholders are never replaced again, so normalising twice is safe. */
export function withPlaceholders(text: string, rules: readonly Replacement[]): string {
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

/** Changes only strings, since a client needs the numbers in a reply to stay numbers. */
function mapStrings(reply: TapedReply, change: (text: string) => string): TapedReply {
  return JSON.parse(JSON.stringify(reply), (key, value: unknown) =>
    typeof value === 'string' && !(key === 'base64' && 'base64' in reply) ? change(value) : value,
  ) as TapedReply;
}

function withoutCaller(body: Data): Data {
  if (!isObject(body)) return body;
  const kept = Object.fromEntries(Object.entries(body).filter(([key]) => !CALLER_KEYS.includes(key)));
  const withoutId = (item: Data): Data =>
    isObject(item) && CODEX_ITEM_ID.test(textAt(item, 'id') ?? '') ? { ...item, id: null } : item;
  return Array.isArray(kept.input) ? { ...kept, input: kept.input.map(withoutId) } : kept;
}

/** The order of keys does not count. */
export function requestFingerprint(request: TapedRequest): string {
  return sha256(identityOf({ ...request }));
}
