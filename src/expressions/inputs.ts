import type { FileSource } from '../files/source.js';
import type { DataObject } from '../model/data.js';
import type { Transcript } from '../model/transcript.js';

/** In an eval, the values of `$prompt` and `$vars`. Both are known even without a transcript. */
export interface Task {
  readonly prompt: string;
  readonly vars: DataObject;
}

/** The files as they were. Rules cannot tell whether git, a folder or the hook's copies are behind it. */
export interface EarlierVersion {
  readonly source: FileSource;
  /** In a merge: each parent besides `source`, and the version from which the two went apart. */
  readonly merged?: readonly { readonly parent: FileSource; readonly base: FileSource }[];
  /** For `mutate`: rules on changes also run on the files that are as they were. */
  readonly isAllChanged?: boolean;
  /** Whether a file that `source` lacks may have been there all the same, such as a file that git ignores. */
  mayLack?(file: string): boolean;
}

/** Finds the earlier version of the files under a root. It is called only if a rule or a finding needs that version. */
export type FindEarlier = (root: string, isFixture: boolean) => EarlierVersion | undefined;

/** What rules may read besides the files. Passed whole, from a command down to an expression. */
export interface Inputs {
  /** YYYY-MM-DD. */
  readonly today: string;
  readonly transcript?: Transcript | undefined;
  readonly task?: Task | undefined;
  /** `$vars`, outside an eval. */
  readonly vars?: DataObject | undefined;
  readonly before?: FindEarlier | undefined;
  /** Skips the directives on changes, since a person means the change. */
  readonly allowsChanges?: boolean | undefined;
  /** The ids of changes that are not reported. See `Finding.changeIds`. */
  readonly excused?: ReadonlySet<string>;
  /** `$tool` and `$shell`, while the arguments of a call are checked. */
  readonly call?: { readonly tool: string; readonly shell: string | undefined };
}
