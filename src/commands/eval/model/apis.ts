export const APIS = {
  anthropic: {
    variable: 'ANTHROPIC_BASE_URL',
    key: 'ANTHROPIC_API_KEY',
    prefix: '',
    vendor: 'https://api.anthropic.com',
  },
  openai: { variable: 'OPENAI_BASE_URL', key: 'OPENAI_API_KEY', prefix: '/v1', vendor: 'https://api.openai.com/v1' },
} as const;

export type ApiName = keyof typeof APIS;
export const API_NAMES = Object.keys(APIS) as ApiName[];

/** Whether a request that got this status is worth another try. */
export function isTransient(status: number): boolean {
  return [408, 409, 429].includes(status) || status >= 500;
}
