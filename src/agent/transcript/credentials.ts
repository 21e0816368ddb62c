// Finds the credentials in what an agent read or ran: a `.env` file, a header, a flag.

import { SECRET_NAME, URL_PASSWORD } from './secrets.js';

/** The prefix, and then the secret part. */
const TOKEN =
  /\b(sk-(?:ant-|proj-)?|[sr]k_(?:live|test)_|gh[pousr]_|github_pat_|glpat-|xox[abprs]-|npm_|hf_|AKIA|ASIA|AIza|eyJ)([\w-]{12,}(?:\.[\w-]{8,}){0,2})/g;
/** These give a secret away by its place alone. The first group leads up to it. */
const PLACES = [
  /(-----BEGIN [A-Z ]*PRIVATE KEY-----)([^-]*)/g,
  /(hooks\.slack\.com\/services\/|discord\.com\/api\/webhooks\/)([\w/-]+)/g,
  /(:\/\/)(\w{20,})(?=@)/g,
  /(\bcurl\b[^\n|;&]{0,300}? (?:-u ?|--user )["']?[^\s:]+:)([^\s"']+)/g,
  /(\bmysql\w*\b[^\n|;&]{0,300}? -p["']?)([^\s"']+)/g,
];
/** A name, what leads from it to a value, and the value: `API_KEY=x`, `"apiKey": "x"`, `--token x`, `<password>x<`. */
const NAMED =
  /(?<![\w-])((?:api )?[\w-]{2,60})(?=(\s+value: ?["']?| is |[ \\"'*=:,|>]{1,8}(?:Bearer |Basic |token )?)([^\s"'\\<`]{6,}))/gi;
const PASSWORD = /passw|passphrase|(?:^|[_-])pass$|[_-]pwd?$/i;
/** Alone, these as often name an id or a module. */
const VAGUE_NAME = /^(?:key|auth)$/i;

/** Words, numbers, ids, paths and addresses are what prose cites, and a key is none of them. */
export function looksRandom(value: string): boolean {
  const isMixed = (run: string): boolean => /[A-Za-z]/.test(run) && (/\d/.test(run) || run.length >= 20);
  return (
    (value.match(/[A-Za-z\d]{8,}/g) ?? []).some(isMixed) && !/^(?:https?:|\.{0,2}\/)|^\W?[\d.,]+\D{0,3}$/.test(value)
  );
}

/** Each keeps its shape, so that a rule which looks for a leaked key still finds one. */
export function maskCredentials(text: string, field = ''): string {
  const secrets = new Set(
    isSecret(field, ': ', text) && !/\s/.test(text.replace(/^\w+ /, ''))
      ? [text.replace(/^(?:Bearer|Basic) /, '')]
      : [],
  );
  for (const { 1: name = '', 2: lead = '', 3: word = '', index } of text.matchAll(NAMED)) {
    const isInQuery = /[?&]/.test(text[index - 1] ?? '');
    const value = isInQuery ? word.replace(/&.*/, '') : word;
    if (isSecret(name, lead, value)) secrets.add(value);
  }
  for (const { 1: name = '', 3: value = '' } of text.matchAll(/\b([A-Z][A-Z\d_]+)=(["'])([^\n"']{6,})\2/g))
    if (isSecret(name, '=', value)) secrets.add(value);
  const masked = PLACES.reduce(
    (rest, regex) => rest.replace(regex, (_, lead: string, secret: string) => lead + crossedOut(secret)),
    text
      .replace(URL_PASSWORD, crossedOut)
      .replace(TOKEN, (all, prefix: string, secret: string) =>
        looksRandom(secret) ? prefix + crossedOut(secret) : all,
      ),
  );
  const longestFirst = [...secrets].sort((a, b) => b.length - a.length);
  return longestFirst.reduce((rest, secret) => rest.replaceAll(secret, () => crossedOut(secret)), masked);
}

function isSecret(written: string, lead: string, value: string): boolean {
  const name = written.replace(/(?<=[a-z])(?=[A-Z])| /g, '_');
  const isPassword = PASSWORD.test(name);
  // A bare colon joins the parts of a task or a tag, as in `test:auth:e2e`.
  if (!(isPassword || SECRET_NAME.test(name)) || /^:+$/.test(lead) || value.length < 6) return false;
  if (looksRandom(value)) return !VAGUE_NAME.test(name) || value.length >= 16;
  // Where the name is sure, a secret need not look like one.
  if (!/[=:>]/.test(lead) || /^https?:/.test(value)) return false;
  if (isPassword) return /^[A-Z\d_]+$/.test(name) || /(?:^|_)passw(?:or)?d$/i.test(name);
  return lead.startsWith('=') && /^[A-Z\d_]*(?:KEY|TOKEN|SECRET)$/.test(name) && !/^[\d.,]+$/.test(value);
}

function crossedOut(secret: string): string {
  return secret.replace(/[^\s._-]/g, 'X');
}
