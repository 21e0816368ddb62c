import type { Format } from '../format.js';
import { readXml, writeXml } from './read.js';

export const xmlFormat: Format = {
  name: 'xml',
  extensions: ['xml'],
  sizeLimit: 'data_mb',
  recordName: 'the root element',
  rows: 'never',
  language: 'html',
  declaration: /^<\?xml [^>]*encoding=["']([\w-]+)/,
  hasOnlyText: true,
  isReadOnly: true,
  read: (text, limits) => readXml(text, limits),
  fields: { write: ([record = null]) => `${writeXml('root', record)}\n` },
};
