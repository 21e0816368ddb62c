import { resolvePath } from '../../files/paths.js';
import { code } from '../../model/wording.js';
import { Declared, FLAG, object, text } from '../../settings/declared.js';
import type { Glob } from '../../util/glob.js';
import { type Directive, defineDirective } from '../directive.js';
import { GLOB } from '../forms.js';
import type { LinkFault } from './links/fault.js';
import { undefinedReferences } from './links/references.js';
import { deadLinks, type LinkOptions } from './links/targets.js';
import { deadWikilinks } from './links/wikilinks.js';
import { proseOf } from './prose-of.js';

interface Spec extends LinkOptions {
  /** The pages that a wikilink may name. */
  readonly wiki?: Glob | undefined;
}

export function links(): Directive {
  return defineDirective({
    key: 'links',
    summary:
      'Relative links and images must name files that exist. "strict" also checks anchors, references and wikilinks.',
    reads: ['/**/', '/**/*.{md,mdx,markdown}'],
    setting: object(
      {
        base: text('a folder')
          .map((folder, setting) => resolvePath('', folder) ?? setting.refuse('"base" leads out of the root'))
          .key('The folder, from the root, at which relative links start; "/" is the root.'),
        wiki: GLOB.key('A glob of the pages that a [[wikilink]] may name.'),
      },
      { wanted: 'true, false, "strict" or an object with base and wiki' },
    )
      .map((options): Spec[] => [{ isStrict: true, ...options }])
      .or(new Declared({ const: 'strict' }, (): Spec[] => [{ isStrict: true, base: undefined }]))
      .or(FLAG.map((isOn): Spec[] => (isOn ? [{ isStrict: false, base: undefined }] : []))),
    check(spec, context) {
      const section = proseOf(context.scope);
      const faults = [
        ...deadLinks(section, spec, context),
        ...(spec.isStrict ? [...undefinedReferences(section), ...deadWikilinks(section, spec.wiki, context)] : []),
      ];
      for (const { kind, inSource, written, message, reads = [] } of faults) {
        const place = section.placeAt(`link ${inSource.start}`, () => section.prose.source.spanInFile(inSource));
        context.report({ code: 'links', parts: [kind], place, value: written, reads, message });
      }
    },
    clauses({ isStrict }, { JUNK, onProse, insertParagraph }) {
      const deadLinkByKind: Record<LinkFault['kind'], string> = {
        'relative links': `[${JUNK}](${JUNK}.md)`,
        anchors: `[${JUNK}](#${JUNK})`,
        references: `[${JUNK}][${JUNK}]`,
        wikilinks: `[[${JUNK}]]`,
      };
      return Object.entries(deadLinkByKind)
        .slice(0, isStrict ? undefined : 1)
        .map(([kind, text]) => ({
          code: 'links',
          target: kind,
          part: kind,
          mutants: onProse((section) => [insertParagraph(section, text)]),
        }));
    },
    describe: (specs) =>
      specs.flatMap(({ isStrict, base, wiki }) => [
        `Relative links and images must name files that exist${base === undefined ? '' : `, from ${code(`/${base}`)}`}.`,
        ...(isStrict
          ? [
              `Anchors, references, footnotes and wikilinks must lead somewhere${wiki ? `, wikilinks to ${code(wiki.text)}` : ''}.`,
            ]
          : []),
      ]),
  });
}
