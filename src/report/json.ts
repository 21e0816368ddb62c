import { toPublicReport } from '../model/finding.js';
import type { Formatter } from './format.js';

export const formatJson: Formatter = ({ report }) => `${JSON.stringify(toPublicReport(report), null, 2)}\n`;
