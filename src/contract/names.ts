export const CONTRACT_NAMES = ['contract.json', 'contract.yaml', 'contract.yml'];
