// The whole public interface of contract-check. It is shipped as it stands, and src/index.ts must keep to it.

export interface Finding {
  /** From the working directory, with forward slashes. */
  readonly file: string;
  /** From 1. */
  readonly line: number;
  readonly column: number;
  readonly endLine: number;
  /** The column after the last character. */
  readonly endColumn: number;
  /** Set in a workbook, a PDF or a Word file, as in `Orders!D5` or `page 2`. The line is then one of the extracted text. */
  readonly location?: string;
  /** The field, as in `lines[2].amount`; empty when the finding is not about one. */
  readonly path: string;
  /** A directive, or `count`, `parse`, `limit` or `unevaluable`. */
  readonly code: string;
  /** The nearest `id`. */
  readonly rule: string | null;
  readonly severity: 'error' | 'warning';
  readonly message: string;
  readonly hint: string | null;
  /** Set if `check --fix` can write the right value. `text` is that value, as it would be written. */
  readonly fix?: { readonly text: string };
}

/** What `contract check --format json` prints. */
export interface Report {
  readonly version: 1;
  readonly summary: {
    readonly files: number;
    readonly errors: number;
    readonly warnings: number;
    /** With a baseline: how many findings were left out since it has them. */
    readonly known?: number;
    /** With a baseline, in a check of the whole root: how many of its findings no longer occur. */
    readonly stale?: number;
    /** The length of `skipped`. Left out if none. */
    readonly skipped?: number;
    /** How many of the errors and warnings are not listed, since there are too many. Left out if none. */
    readonly unlisted?: number;
    /** How many folders were passed over, since they cannot be read. Left out if none. */
    readonly unreadable?: number;
    /** How many findings have a `fix`. Left out if none. */
    readonly fixable?: number;
  };
  readonly findings: readonly Finding[];
  /** The rules that gave no verdict on a file, or on a part of it. Left out if none. */
  readonly skipped?: readonly {
    readonly file: string;
    readonly code: string;
    readonly rule: string | null;
    readonly reason: string;
  }[];
}

export interface LoadOptions {
  /** Where globs start: by default the contract's folder, or for an object the working directory. */
  readonly root?: string;
}

export interface CheckOptions {
  /** `write` leaves out the rules for finished work. */
  readonly stage?: 'write' | 'finish';
  /** The value of `$today`, as YYYY-MM-DD. */
  readonly today?: string;
  /** Files that stand in front of the disk, by path. */
  readonly files?: Readonly<Record<string, string | Uint8Array>>;
  /**
   * The earlier version of files, by path; null for a file that was not there. The earlier version of any other file is
   * the one on disk. Without this option, `check` has no earlier version.
   */
  readonly before?: Readonly<Record<string, string | Uint8Array | null>>;
  /** Without it, a check of folders in which no rule applies to anything is an error. */
  readonly allowEmpty?: boolean;
}

export interface Allowed<Value = unknown> {
  readonly kind: 'allow';
  /** Set only if it must be used in place of what was passed. */
  readonly value?: Value;
  /** What was changed, or what the model should hear all the same. */
  readonly why?: string;
}

/** `ask` is set if the contract lets the person allow the call. */
export type Decision<Value = unknown> =
  Allowed<Value> | { readonly kind: 'deny'; readonly reason: string; readonly ask?: true };

/** A Standard Schema with its JSON Schema, as https://standardschema.dev defines them. */
export interface StandardSchema<Value = unknown> {
  readonly '~standard': {
    readonly version: 1;
    readonly vendor: string;
    readonly validate: (
      value: unknown,
    ) =>
      | { readonly value: Value; readonly issues?: undefined }
      | { readonly issues: readonly { readonly message: string; readonly path?: readonly (string | number)[] }[] };
    /** `target` is `draft-07` or `draft-2020-12`. */
    readonly jsonSchema: Readonly<
      Record<'input' | 'output', (options: { readonly target: string }) => Record<string, unknown>>
    >;
    /** For inference only. */
    readonly types?: { readonly input: Value; readonly output: Value };
  };
}

export interface GuardOptions {
  /** The paths that a call writes, for tools of your own. Those of the agent clients are known. */
  writes?(name: string, args: unknown): readonly string[] | undefined;
}

/** The decisions of the hooks, for a loop of your own. One guard serves one request, and has its own budget. */
export interface Guard {
  /** Holds a task to the entries that match `path`, as if it were that file. Masked, it becomes `$prompt`, and later rules can `read` it. */
  input<Task>(path: string, value: Task): Decision<Task>;
  /** Call it before each call of the model. */
  turn(): Decision;
  beforeTool(name: string, args: unknown): Decision;
  /** Trims and masks the result, and checks the files that the call wrote. Pass an Error for a call that failed. */
  afterTool<Result>(name: string, args: unknown, result: Result): Allowed<Result>;
  /** Holds the final message to `answer`. */
  output(text: string): Decision<string>;
  /** Denies while a file that was written through this guard, or its folder, has errors. */
  finish(): Decision;
  /** Starts the next request, with a new budget and nothing remembered. */
  reset(): void;
}

export interface RepairOptions extends CheckOptions {
  /** How often `produce` may be called; 3 unless set. */
  readonly attempts?: number;
}

export interface RepairResult {
  /** False if the attempts ran out. */
  readonly ok: boolean;
  /** The last text, and the report on it. */
  readonly text: string;
  readonly report: Report;
  readonly attempts: number;
}

export interface Contract {
  /** Checks files and folders; with none, all of the root. */
  check(paths?: readonly string[], options?: CheckOptions): Promise<Report>;
  /** Checks text as if it were that file. Nothing is written. Throws if no entry matches the path, unless `allowEmpty` is set. */
  checkText(path: string, text: string | Uint8Array, options?: CheckOptions): Report;
  /** The text with the values that `check --fix` would write, and the report on what is left. Nothing is written. */
  fixText(path: string, text: string, options?: CheckOptions): { readonly text: string; readonly report: Report };
  /** The rules as instructions for a model; with paths, only those for these files or folders. */
  brief(paths?: readonly string[]): string;
  /** The rules of that file, for a framework's structured output. Throws if no entry matches it. */
  schemaFor<Value = unknown>(path: string, options?: CheckOptions): StandardSchema<Value>;
  guard(options?: GuardOptions): Guard;
  /** Calls `produce`, at first without feedback, until its text has no errors as that file. Nothing is written. */
  repair(
    path: string,
    produce: (feedback: string | undefined) => string | Promise<string>,
    options?: RepairOptions,
  ): Promise<RepairResult>;
}

/** Every mistake in a contract. */
export declare class ContractError extends Error {
  private constructor();
  readonly mistakes: readonly {
    readonly file: string;
    readonly line: number;
    readonly column: number;
    readonly message: string;
  }[];
}

/** Loads a contract from a path or an object. Rejects with a ContractError if it has mistakes. */
export declare function loadContract(source: string | object, options?: LoadOptions): Promise<Contract>;

/** A report as a model should read it: errors first, repeats folded, under 8,000 characters. Empty if it has no findings. */
export declare function formatForAgent(report: Report): string;
