// The modules in `readers` are bundled apart, so they share only plain data with the checker.

/** Each has a chunk named `read-<name>.cjs`. */
export const READERS = ['xlsx', 'docx', 'pdf', 'html', 'xml'] as const;
export type ReaderName = (typeof READERS)[number];

export interface ExtractRequest {
  readonly bytes: Uint8Array;
  /** For a zip, the most that its XML may unpack to. */
  readonly maxBytes: number;
}

/** `failure` is a finding's message. */
export type Extracted = { readonly text: string } | { readonly failure: string; readonly isLimit?: boolean };

/** What a reader throws for a file that it will not read. */
export class Refusal extends Error {
  constructor(
    message: string,
    readonly isLimit = false,
  ) {
    super(message);
  }
}

export function chunkOf(reader: ReaderName): string {
  return `read-${reader}.cjs`;
}
