// Finds a file in an installed package.

import type * as NodeModule from 'node:module';
import { dirname, join, relative, resolve } from 'node:path';
import { orUndefined } from '../util/errors.js';
import { foldersAbove } from './paths.js';
import { type FileSource, targetKind } from './source.js';

const PACKAGE_NAME = /^(?:@[^/\\]+\/)?[^./\\:@][^/\\:]*/;

/** The file that `written` names in the rule file `from`: a path from that file's folder, or else a package's. */
export function ruleFileFor(written: string, from: string, source: FileSource): string {
  const [local, name] = [resolve(dirname(from), written), PACKAGE_NAME.exec(written)?.[0]];
  if (name === undefined || source.kindOf(local)) return local;
  // Links are not followed in the result, so that its path still shows that it is a package's.
  const starts = [from, source.realPath(from) ?? from].flatMap((file) => foldersAbove(dirname(file)));
  const folder = starts.map((each) => join(each, 'node_modules', name)).find((each) => source.kindOf(each));
  if (folder === undefined) return local;
  const { createRequire } = require('node:module') as typeof NodeModule;
  const plain = join(folder, written.slice(name.length));
  const exported =
    targetKind(source, plain) === 'file' ? undefined : orUndefined(() => createRequire(folder).resolve(written));
  return exported ? join(folder, relative(source.realPath(folder) ?? folder, exported)) : plain;
}

/** Ends the message for a rule file that is missing. */
export function installAdvice(written: string): string {
  return /^(?:@|node_modules\/)|^[\w-]+\/.+/.test(written)
    ? "; if it is a package's, install the project's dependencies"
    : '';
}
