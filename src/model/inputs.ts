import type { DataObject } from './data.js';
import type { Transcript } from './transcript.js';

/** In an eval, the values of `$prompt` and `$vars`. Both are known even without a transcript. */
export interface Task {
  readonly prompt: string;
  readonly vars: DataObject;
}

/** What rules may read besides the files. Passed whole, from a command down to an expression. */
export interface Inputs {
  /** YYYY-MM-DD. */
  readonly today: string;
  readonly transcript?: Transcript | undefined;
  readonly task?: Task | undefined;
  /** `$tool` and `$shell`, while the arguments of a call are checked. */
  readonly call?: { readonly tool: string; readonly shell: string | undefined };
}
