// What `Intl` knows of the seven languages. The build runs this module and bundles its values, so no check loads ICU.

const LOCALES = ['en', 'de', 'de-AT', 'fr', 'es', 'pt-BR', 'pt-PT', 'it', 'nl'];

function namesOf(
  count: number,
  dateOf: (index: number) => number,
  styles: readonly Intl.DateTimeFormatOptions[],
): Record<string, number> {
  const formats = LOCALES.flatMap((locale) =>
    styles.map((style) => new Intl.DateTimeFormat(locale, { ...style, timeZone: 'UTC' })),
  );
  const names = formats.flatMap((format) =>
    Array.from(
      { length: count },
      (_, index) => [format.format(dateOf(index)).toLowerCase().replace(/\.$/, ''), index] as const,
    ),
  );
  return Object.fromEntries(names);
}

/** By name in lower case, from 0. */
export const MONTHS = namesOf(12, (month) => Date.UTC(2001, month), [{ month: 'long' }, { month: 'short' }]);

/** By name in lower case, from 0 for Sunday. */
export const WEEKDAYS = namesOf(7, (day) => Date.UTC(2001, 0, 7 + day), [{ weekday: 'long' }]);

/** By word in lower case, the power of ten. English, which would clash, is left out, and so are forms of one or two letters. */
export const SCALE_WORDS: Record<string, number> = Object.fromEntries(
  LOCALES.slice(1).flatMap((locale) =>
    (['long', 'short'] as const).flatMap((compactDisplay) => {
      const format = new Intl.NumberFormat(locale, { notation: 'compact', compactDisplay });
      return [3, 6, 9, 12].flatMap((power) =>
        [1, 2].flatMap((count) => {
          const [, word] =
            new RegExp(`^${count}\\s*([^\\d\\s.][^\\d.]{2,})\\.?$`).exec(format.format(count * 10 ** power)) ?? [];
          return word && !/\s\S\S?$|^\s/.test(word) ? [[word.toLowerCase().replace(/\s/g, ' '), power]] : [];
        }),
      );
    }),
  ),
);
