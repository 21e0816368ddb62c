export const CONTRACT_NAMES = ['contract.json', 'contract.yaml', 'contract.yml'];
export const BASELINE_NAME = 'contract-baseline.json';
export const NEVER_ENTERED = ['node_modules', '.git'];
