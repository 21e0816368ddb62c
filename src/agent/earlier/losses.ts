import type { Store } from '../../cache/store.js';
import { signatureOf } from '../signature.js';
import type { SignedVersions, Version } from './version.js';

// The earlier versions of the files that lost content, for `contract before`. They outlast the turn, since the person
// may ask for the content back in the next one.

const LOSSES = 'losses';

export function recordLoss(store: Store, file: string, version: Version): void {
  store.append(LOSSES, { [file]: [signatureOf(file), version] } satisfies SignedVersions);
}

export function lossesIn(store: Store): SignedVersions {
  return Object.assign({}, ...store.read<SignedVersions>(LOSSES)) as SignedVersions;
}

/** Forgets the files that have changed since their loss, and returns the others. */
export function pruneLosses(store: Store): SignedVersions {
  const all = Object.entries(lossesIn(store));
  const current = Object.fromEntries(all.filter(([file, [signature]]) => signatureOf(file) === signature));
  if (all.length > 0) store.replace(LOSSES, current);
  return current;
}
