import { resolve } from 'node:path';
import { disk } from '../files/disk.js';
import { targetKind } from '../files/source.js';
import { escapeControls } from '../model/wording.js';
import { SetupError } from '../util/errors.js';

/** Guards against `--html report.md`, where the user meant the path as an input and not as the option's value. */
export function assertSafeHtmlPath(page: string | undefined, cwd: string): void {
  if (page !== undefined && !/\.html?$/i.test(page) && targetKind(disk, resolve(cwd, page)) === 'file')
    throw new SetupError(`--html would overwrite ${escapeControls(page)}; name a new file, or one that ends in .html`);
}
