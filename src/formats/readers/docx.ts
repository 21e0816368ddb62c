import mammoth from 'mammoth';
import { serve } from '../extract/serve.js';
import { htmlToMarkdown } from './html.js';
import { checkOfficeFile } from './zip.js';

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
  const { value } = await mammoth.convertToHtml({ buffer: Buffer.from(request.bytes) }, options);
  return htmlToMarkdown(value).text;
});
