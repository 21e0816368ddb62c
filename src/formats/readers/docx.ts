import { zipSync } from 'fflate';
import mammoth from 'mammoth';
import { serve } from '../extract/serve.js';
import { htmlToMarkdown } from './html.js';
import { checkOfficeFile, partsOf } from './zip.js';

/** Images are not unpacked, and a link to one is never followed. */
const NO_IMAGES = mammoth.images.imgElement(async () => ({ src: 'data:' }));
const STYLES = [
  "p[style-name='Title'] => h1:fresh",
  "p[style-name='List Bullet'] => ul > li:fresh",
  "p[style-name='List Number'] => ol > li:fresh",
];

serve('a Word document', async (request) => {
  checkOfficeFile(request);
  const options = {
    convertImage: NO_IMAGES,
    styleMap: STYLES,
    includeEmbeddedStyleMap: false,
    externalFileAccess: false,
  };
  const { value } = await mammoth.convertToHtml({ buffer: withoutHiddenText(request.bytes) }, options);
  return htmlToMarkdown(value).text;
});

const RUN = /<w:r[ >].*?<\/w:r>/gs;
const HIDDEN = /<w:vanish(?: w:val="(?:1|true|on)")? ?\/>/;

/** Mammoth would read the text that is formatted as hidden. */
function withoutHiddenText(bytes: Uint8Array): Buffer {
  const parts = Object.entries(partsOf(bytes, /\.(?:xml|rels)$/)).map(([name, part]) => {
    const xml = Buffer.from(part).toString();
    return [name, HIDDEN.test(xml) ? Buffer.from(xml.replace(RUN, (run) => (HIDDEN.test(run) ? '' : run))) : part];
  });
  return Buffer.from(zipSync(Object.fromEntries(parts), { level: 0 }));
}
