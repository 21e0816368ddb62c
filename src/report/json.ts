import type { Formatter } from './format.js';

export const formatJson: Formatter = ({ report }) => `${JSON.stringify(report, null, 2)}\n`;
