// Finds the credentials in what an agent read or ran: a `.env` file, a header, a flag.

import { SECRET_NAME, URL_PASSWORD } from './secrets.js';

/** The prefix, and then the secret part. */
const TOKEN =
  /\b(sk-(?:ant-|proj-)?|[sr]k_(?:live|test)_|gh[pousr]_|github_pat_|glpat-|xox[abprs]-|npm_|hf_|AKIA|ASIA|AIza|eyJ)([\w-]{12,}(?:\.[\w-]{8,}){0,2})/g;
/** Patterns that identify a secret by its context alone. The first group is the text before the secret. */
const SECRET_CONTEXTS = [
  /(-----BEGIN [A-Z ]*PRIVATE KEY-----)([^-]*)/g,
  /(hooks\.slack\.com\/services\/|discord\.com\/api\/webhooks\/)([\w/-]+)/g,
  /(:\/\/)(\w{20,})(?=@)/g,
  /(\bcurl\b[^\n|;&]{0,300}? (?:-u ?|--user )["']?[^\s:]+:)([^\s"']+)/g,
  /(\bmysql\w*\b[^\n|;&]{0,300}? -p["']?)([^\s"']+)/g,
];
/** A name, a separator and a value: `API_KEY=x`, `"apiKey": "x"`, `--token x`, `<password>x<`. */
const NAMED_VALUE =
  /(?<![\w-])((?:api )?[\w-]{2,60})(?=(\s+value: ?["']?| is |[ \\"'*=:,|>]{1,8}(?:Bearer |Basic |token )?)([^\s"'\\<`]{6,}))/gi;
const PASSWORD = /passw|passphrase|(?:^|[_-])pass$|[_-]pwd?$/i;
/** By themselves, these names as often mean an id or a module. */
const VAGUE_NAME = /^(?:key|auth)$/i;

/** False for words, numbers, ids, paths and URLs, which prose may cite. */
export function looksRandom(value: string): boolean {
  const isMixed = (run: string): boolean => /[A-Za-z]/.test(run) && (/\d/.test(run) || run.length >= 20);
  return (
    (value.match(/[A-Za-z\d]{8,}/g) ?? []).some(isMixed) && !/^(?:https?:|\.{0,2}\/)|^\W?[\d.,]+\D{0,3}$/.test(value)
  );
}

/** Each masked credential keeps its shape, so that a rule which looks for a leaked key still finds one. */
export function maskCredentials(text: string, field = ''): string {
  const secrets = new Set(
    isSecret(field, ': ', text) && !/\s/.test(text.replace(/^\w+ /, ''))
      ? [text.replace(/^(?:Bearer|Basic) /, '')]
      : [],
  );
  for (const { 1: name = '', 2: lead = '', 3: word = '', index } of text.matchAll(NAMED_VALUE)) {
    const isInQuery = /[?&]/.test(text[index - 1] ?? '');
    const value = isInQuery ? word.replace(/&.*/, '') : word;
    if (isSecret(name, lead, value)) secrets.add(value);
  }
  for (const { 1: name = '', 3: value = '' } of text.matchAll(/\b([A-Z][A-Z\d_]+)=(["'])([^\n"']{6,})\2/g))
    if (isSecret(name, '=', value)) secrets.add(value);
  const masked = SECRET_CONTEXTS.reduce(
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
  // Under a name that surely means a secret, the value need not look random.
  if (!/[=:>]/.test(lead) || /^https?:/.test(value)) return false;
  if (isPassword) return /^[A-Z\d_]+$/.test(name) || /(?:^|_)passw(?:or)?d$/i.test(name);
  return lead.startsWith('=') && /^[A-Z\d_]*(?:KEY|TOKEN|SECRET)$/.test(name) && !/^[\d.,]+$/.test(value);
}

function crossedOut(secret: string): string {
  return secret.replace(/[^\s._-]/g, 'X');
}
