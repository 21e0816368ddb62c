// The words about numbers that `Intl` does not know, in English, German, French, Spanish, Portuguese, Italian and Dutch.
// All languages are read at once. Each list is in lower case, with commas between its entries.

export const entriesIn = (list: string): string[] => list.split(/,\s*/);

/** These are also English words or units, and English wins. So they are read only where the decimal mark is a comma. */
export const ALSO_ENGLISH = new Set(
  entriesIn(`mi, mil, bi, tri, bio, md, mia, mill, mille, out, ago, set, gen, mag, mar, mars, ott, mei, fast, gut, unos, media,
    som, soma`),
);

/** By power of ten. */
export const SCALES: Readonly<Record<number, string>> = {
  3: 'thousand, thousands, tsd, mille, mil',
  6: 'million, millions, mn, mln, mill, mi',
  9: 'billion, billions, bn, bln, md, mds, mld, mia, bi',
  12: 'trillion, trillions, tn, trn, tri',
};

/** Read as they are written, since `mm` is a unit. */
export const SCALE_LETTERS: Readonly<Record<string, number>> = { k: 3, K: 3, M: 6, MM: 6, B: 9 };

/** These are also metres, bytes and tonnes, so they are a scale only beside a currency. */
export const MONEY_SCALES: ReadonlyMap<string, number> = new Map(Object.entries({ m: 6, b: 9, T: 12 }));

export const PERCENT_WORDS = 'per cento, per cent, percent, prozent, pour cent, por ciento, por cento, procent';

export const HEDGES = {
  over: `over, above, more than, greater than, higher than, at least, no less than, not less than, no fewer than,
    not fewer than, exceed, exceeds, exceeded, exceeding, upward of, upwards of, über, mehr als, mindestens, gut, plus de,
    au moins, más de, al menos, por lo menos, mais de, pelo menos, oltre, più di, almeno, meer dan, ruim, minstens, boven`,
  under: `under, below, less than, fewer than, lower than, at most, no more than, not more than, nearly, almost, up to, unter,
    weniger als, höchstens, bis zu, knapp, fast, beinahe, nahezu, moins de, presque, jusqu'à, jusqu’à, menos de, casi, hasta,
    quase, até, meno di, quasi, fino a, minder dan, bijna, hoogstens, onder`,
  about: `about, around, roughly, approximately, approx, approx., circa, ca., close to, near, an estimated, some, etwa, rund,
    rd., ungefähr, zirka, environ, près de, quelque, cerca de, alrededor de, aproximadamente, unos, unas, em torno de,
    all'incirca, ongeveer, rond, zo'n, zo’n`,
};

/** The labels of rows that sum up others. */
export const SUMMARY_LABELS = {
  total:
    'total, totals, sum, sum total, gesamt, insgesamt, summe, totaux, somme, suma, soma, totale, somma, totaal, som',
  'grand total': `grand total, overall total, gesamtsumme, gesamtbetrag, endsumme, total général, total general, total geral,
    totale generale, totale complessivo, eindtotaal`,
  subtotal: 'subtotal, subtotals, sub-total, sub-totals, sub total, zwischensumme, sous-total, subtotale, subtotaal',
  average: `average, avg, mean, median, durchschnitt, mittelwert, moyenne, médiane, promedio, media, média, mediana, gemiddelde,
    gemiddeld, mediaan`,
};

/** English only, as are the lists below. */
export const DIRECTIONS = {
  up: `up, rose, rise, rises, risen, rising, grew, grow, grows, grown, growing, increase, increased, increases, increasing,
    climbed, climbs, climbing, jump, jumped, jumps, surged, soared, raised`,
  down: `down, fell, fall, falls, fallen, falling, drop, dropped, drops, dropping, decline, declined, declines, declining,
    decrease, decreased, decreases, decreasing, shrank, shrunk, slipped, sank, plunged, reduced, lowered`,
};

/** Besides the words of direction, those that may stand for a minus. */
export const NEGATIVE_WORDS = `loss, losses, lost, lose, losing, minus, negative, deficit, shortfall, short, below, under, behind, less,
  lower, fewer, cut, contracted, contraction, outflow, spent, paid, owes, owed, verlust, perte, pérdida, prejuízo, perdita, verlies`;

/** Words that say what was calculated. */
export const CALCULATION_WORDS = {
  mean: 'average, averaged, averaging',
  ratio: 'ratio, proportion, share, fraction, times, x, fold, factor, multiple, per, divided, over',
  other: `change, changed, growth, difference, gap, more, less, fewer, higher, lower, above, below, than, total, totalled, totaled,
    sum, combined, together, all, gained, added, lost`,
};

export const UNITS = `zero, one, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve, thirteen, fourteen, fifteen,
  sixteen, seventeen, eighteen, nineteen`;
export const TENS = 'twenty, thirty, forty, fifty, sixty, seventy, eighty, ninety';
