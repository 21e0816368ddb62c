import { escapeControls } from '../model/wording.js';
import { SetupError } from '../util/errors.js';

export interface Mistake {
  /** Relative to the working directory. */
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly message: string;
}

/** Every mistake in a contract, in the order of its lines. */
export class ContractError extends SetupError {
  override readonly name = 'ContractError';

  constructor(
    readonly mistakes: readonly Mistake[],
    /** What the file is called at the start of a sentence. */
    readonly fileLabel = 'The contract',
    /** The absolute paths of the files that loading tried to read, any of which may be the cause. */
    readonly ruleFiles: readonly string[] = [],
  ) {
    super(
      mistakes
        .map(({ file, line, column, message }) => escapeControls(`${file}:${line}:${column}: error: ${message}`))
        .join('\n'),
    );
  }
}
