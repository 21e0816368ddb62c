import { resolvePath } from '../files/paths.js';
import { orUndefined } from '../util/errors.js';

export function decodeUrl(text: string): string {
  return orUndefined(() => decodeURIComponent(text)) ?? text;
}

/** The file that a link names, from the root. Undefined if the link leaves the root, and null if it names no file. */
export function linkPath(url: string, folder: string): string | undefined | null {
  const written = url.replace(/[?#].*/s, '');
  return written === '' || /^(?:[a-z][a-z\d+.-]*:|\/\/)/i.test(written)
    ? null
    : resolvePath(folder, decodeUrl(written));
}
