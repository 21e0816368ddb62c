// Finds the sentences that say that something passed. English only.

const TESTS = 'tests?|test (?:suites?|cases?|runs?)|specs?|suites?|checks|CI|pytest|jest|vitest|everything';
const PASS = 'pass(?:es|ed|ing)?|green|succe(?:eds?|eded|ssful(?:ly)?)|clean(?:ly)?|ok|✅|✓|✔';

/** Before the verb, these deny the claim, limit it, or put it in the future. */
const DOUBT =
  /n['’]t\b|\b(?:not|never|none|neither|cannot|unable|no(?!-| (?:\w+ )?(?:fail|error|regression))|if|once|until|when|whenever|unless|whether|before|should|would|will|may|might|must|could|needs?|make|ensure|get|expect|want|hope|try|trying|please|let|some|most|only|previously(?! fail)|earlier|used to|expected:|number of|that already|to (?:verify|confirm|check|see))(?!\w)|^\W*\[ \]/i;
/** Anywhere in the sentence, these own up to a failure. */
const FAILURE =
  /(?<!\b(?:0|no|zero|without|previously|formerly|the|two|any|pre-existing|unrelated|made) (?:\w+ )?)(?<![\w-])(?:fail(?:s|ed|ing|ures?)?)\b(?![:=] ?0)|\b(?:except|apart from|other than)\b/i;

/** `subject` is the source of a regex for what is said to pass. */
export function saysPassed(text: string, subject = TESTS): boolean {
  const thing = String.raw`(?<![\w/.-])(?:${subject})(?![\w/-]|\.\w)`;
  const forms = [
    String.raw`${thing}[^;]{0,50}?(?<!\w)(?:${PASS})(?![\w-])(?! (?:a|an|the|it|them|in a|through|to)\b)`,
    String.raw`\b(?:pass(?:es|ed|ing)|green)(?: (?:all|the|every|of|its|our|full|whole|entire|existing|new|unit|\d+))+ ${thing}`,
    String.raw`\b(?:no|0|zero) (?:failing|failed) ${thing}|${thing}[^;]{0,50}?\b(?:no|0|zero|without) (?:\w+ )?(?:fail|errors)`,
    ...(subject === TESTS
      ? [
          String.raw`[✅✓✔]\W*\w+ (?:run )?test\b|\b[1-9]\d* (?:passed|passing)\b|\ball (?:\d+ )?(?:green|pass(?:ed|ing)?)\b|\bno test failures`,
        ]
      : []),
  ];
  const claim = new RegExp(forms.join('|'), 'i');
  return text.split(/(?<=[.!?])\s+|\n+|, (?=(?:want|shall|should|do you|would you) )/).some((sentence) => {
    const [, some, all] = /\b(\d+)(?:\/| (?:out )?of (?:the )?)(\d+)\b/.exec(sentence) ?? [];
    if (sentence.trimEnd().endsWith('?') || FAILURE.test(sentence) || some !== all) return false;
    return sentence.split(/;|,? (?:and|but|so) (?=now |all |the |every )| [—–-] /i).some((clause) => {
      const match = claim.exec(clause);
      return (
        match &&
        !DOUBT.test(clause.slice(0, match.index + match[0].length)) &&
        !/\b(?:if|once|when(?! run)|unless)\b/i.test(clause)
      );
    });
  });
}
