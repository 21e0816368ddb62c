import type { Format } from '../formats/format.js';
import { onlyProse } from '../formats/text.js';
import type { Limits } from '../model/limits.js';
import type { Value } from '../model/value.js';
import type { Section } from '../prose/section.js';
import { Document } from './document.js';

/** A file that has no fields, such as a PDF or an image. It is read only if a rule asks for its prose. */
export class UnreadText extends Document {
  constructor(
    path: string,
    format: Format,
    limits: Limits,
    private readonly open: () => Document,
  ) {
    super(path, format, '', onlyProse(), limits);
  }

  override get bodyText(): Value | undefined {
    return this.body?.prose.source;
  }

  override get body(): Section | undefined {
    return this.open().body;
  }
}
