import { resolvePDFJS } from 'unpdf/pdfjs';
import { Refusal } from '../extract/extracted.js';
import { serve } from '../extract/serve.js';
import { textOfPage, withoutRunningLines } from './pdf-layout.js';

serve('a PDF', async ({ bytes }) => {
  const { getDocument } = await resolvePDFJS();
  const task = getDocument({
    data: bytes,
    isEvalSupported: false,
    disableFontFace: true,
    useWorkerFetch: false,
    verbosity: 0,
  });
  try {
    const pdf = await task.promise;
    const pages: string[] = [];
    for (let number = 1; number <= pdf.numPages; number++) {
      const page = await pdf.getPage(number);
      const { items } = await page.getTextContent();
      pages.push(textOfPage(items.flatMap((item) => ('str' in item ? item : []))));
      page.cleanup();
    }
    if (pages.join('').trim() === '')
      throw new Refusal(
        'the PDF has no text, so it may be a scan; run OCR on it, or use the file that it was made from',
      );
    return `${withoutRunningLines(pages).join('\n\f')}\n`;
  } catch (error) {
    const hasPassword = (error as Error).name === 'PasswordException';
    throw hasPassword ? new Refusal('the PDF has a password; save a copy without one') : error;
  } finally {
    void task.destroy();
  }
});
