// Finds the credentials in what an agent read or ran: a `.env` file, a header, a flag.

import { SECRET_NAME, URL_PASSWORD } from './secrets.js';

/** The prefix, and then the secret part. */
const TOKEN =
  /\b(sk-(?:ant-|proj-)?|[sr]k_(?:live|test)_|gh[pousr]_|github_pat_|glpat-|xox[abprs]-|npm_|hf_|AKIA|ASIA|AIza|eyJ)((?=[\w-]*\d)[\w-]{12,}(?:\.[\w-]{8,}){0,2})/g;
const PRIVATE_KEY = /(-----BEGIN [A-Z ]*PRIVATE KEY-----)([^-]*)/g;
/** As in `API_KEY=x`, `"apiKey": "x"`, `--token x` and `Authorization: Bearer x`. */
const NAMED =
  /(?<![\w-])(--[\w-]{3,60} |[\w-]{3,60}\\?["']? ?[=:] ?)(?=(\\?["']?(?:Bearer |Basic |token )?)([^\s"'\\&]{6,}))/gi;

/** Words, numbers, paths and addresses are what prose cites, and a key is none of them. */
export function looksRandom(value: string): boolean {
  return (
    /[A-Za-z]/.test(value) &&
    /\d|[a-z][A-Z].*[a-z][A-Z]|^\S{24}/.test(value) &&
    !/^(?:https?:|\.{0,2}\/)|^\W?[\d.,]+\D{0,3}$/.test(value)
  );
}

/** Each keeps its shape, so that a rule which looks for a leaked key still finds one. */
export function maskCredentials(text: string): string {
  const secrets = new Set<string>();
  for (const { 1: lead = '', 3: value = '' } of text.matchAll(NAMED)) {
    const name = lead.replace(/\W+$/, '').replace(/(?<=[a-z])(?=[A-Z])/g, '_');
    // In a `.env` file, a secret need not look like one.
    const isSure = /^[A-Z\d_]+=$/.test(lead) || /passw/i.test(name);
    if (SECRET_NAME.test(name) && (looksRandom(value) || (isSure && !/^[\d.,]+$|^https?:/.test(value))))
      secrets.add(value);
  }
  const masked = [TOKEN, PRIVATE_KEY].reduce(
    (rest, regex) => rest.replace(regex, (_, prefix: string, secret: string) => prefix + crossedOut(secret)),
    text.replace(URL_PASSWORD, crossedOut),
  );
  return [...secrets].reduce((rest, secret) => rest.replaceAll(secret, () => crossedOut(secret)), masked);
}

function crossedOut(secret: string): string {
  return secret.replace(/[^\s._-]/g, 'X');
}
