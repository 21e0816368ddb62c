import type { Block } from '../../contract/contract.js';
import type { CompiledDirective } from '../../directives/directive.js';
import type { Correction, Corrections } from '../../expressions/corrections.js';
import type { Value } from '../../model/value.js';

/** How many rows a block has seen. */
interface RowTally {
  /** The rows that the block's `when` let through. */
  applying: number;
  kept: number;
  unknown: number;
}

/** What one entry keeps from a file's earlier parts, so that reading in parts changes no finding. */
export class EarlierParts {
  /** The `$prev` of the next row. */
  lastRow: Value | undefined;
  readonly memories = new Map<object, unknown>();
  /** The findings on the header, which every row would give again. */
  readonly headerFindings = new Set<string>();
  private readonly tallies = new Map<Block, RowTally>();
  private readonly corrections = new Map<CompiledDirective, readonly Correction[]>();

  tallyOf(block: Block): RowTally {
    const tally = this.tallies.get(block) ?? { applying: 0, kept: 0, unknown: 0 };
    this.tallies.set(block, tally);
    return tally;
  }

  /** A running total must continue from the right value, even where the last row of a part has a wrong value. */
  keepCorrections(directive: CompiledDirective, { applied }: Corrections, lastRow: Value): void {
    const isOfRow = ({ place }: Correction): boolean =>
      [place.id, ...place.holderIds].includes(lastRow.place?.id as string);
    this.corrections.set(directive, applied.filter(isOfRow));
  }

  /** `row` is the last row of the part before, with the types that the directive's block gives it. */
  restoreCorrections(directive: CompiledDirective, corrections: Corrections, row: Value): void {
    for (const { place, right } of this.corrections.get(directive) ?? []) {
      const keys = place.keys.slice(1);
      const key = keys.pop();
      const holder = keys.reduce<Value | undefined>((value, step) => value?.member(step), row);
      corrections.apply(
        key === undefined ? { place, value: row } : { place, holder, key, value: holder?.member(key) },
        right,
      );
    }
    this.corrections.delete(directive);
  }
}

/** A part of a file, as one entry runs on it. */
export interface PartRun {
  readonly earlier: EarlierParts;
  /** The first row of the next part, as written. Undefined in the last part. */
  readonly nextRow: Value | undefined;
}
