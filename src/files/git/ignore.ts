import { dirname, join } from 'node:path';
import type ignore from 'ignore';
import { orUndefined } from '../../util/errors.js';
import { pathFrom } from '../paths.js';
import type { Tree } from '../tree.js';
import { repositoryAbove } from './run.js';

/** The rules of the `.gitignore` files in a tree, and optionally above it up to the top of the repository. */
export class GitIgnore {
  private readonly byFolder = new Map<string, ignore.Ignore | undefined>();
  private readonly top: string;

  constructor(
    private readonly tree: Tree,
    readsAboveRoot: boolean,
  ) {
    this.top = (readsAboveRoot ? repositoryAbove(tree.root, tree.source) : undefined) ?? tree.root;
  }

  /** Whether a line ignores the path itself. The nearest `.gitignore` with a matching line decides. */
  names(path: string): boolean {
    const absolute = this.tree.absolute(path);
    const slash = this.tree.find(path)?.kind === 'folder' ? '/' : '';
    for (let folder = dirname(absolute); ; folder = dirname(folder)) {
      const verdict = this.rulesIn(folder)?.test(pathFrom(folder, absolute) + slash);
      if (verdict?.ignored || verdict?.unignored) return verdict.ignored;
      if (folder === this.top) return false;
    }
  }

  private rulesIn(folder: string): ignore.Ignore | undefined {
    if (!this.byFolder.has(folder)) {
      const { source } = this.tree;
      const file = join(folder, '.gitignore');
      const bytes = orUndefined(() => source.kindOf(file) === 'file' && source.read(file, Number.POSITIVE_INFINITY));
      const create = bytes && (require('ignore') as typeof ignore);
      this.byFolder.set(
        folder,
        create
          ? create({ ignorecase: false, allowRelativePaths: true }).add(String(bytes).replace(/^\ufeff/, ''))
          : undefined,
      );
    }
    return this.byFolder.get(folder);
  }
}
