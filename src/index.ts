import type * as Api from './api.js';
import { formatReport } from './library/feedback.js';
import { load } from './library/load.js';

export { ContractError } from './settings/error.js';

export const loadContract: typeof Api.loadContract = load;
export const formatForAgent: typeof Api.formatForAgent = formatReport;
