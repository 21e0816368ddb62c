import { expect, test } from 'vitest';
import { maskCredentials } from '../../src/guard/credentials.js';

test.each([
  ['API_KEY=abcdefgh', 'API_KEY=XXXXXXXX'],
  ['{"apiKey": "a1b2c3d4e5"}', '{"apiKey": "XXXXXXXXXX"}'],
  ['{\\"token\\":\\"a1b2c3d4e5\\"}', '{\\"token\\":\\"XXXXXXXXXX\\"}'],
  ['login --token a1b2c3d4 && echo a1b2c3d4', 'login --token XXXXXXXX && echo XXXXXXXX'],
  ['Authorization: Bearer a1b2c3d4', 'Authorization: Bearer XXXXXXXX'],
  ['https://example.com/?q=1&access_token=a1b2c3d4&n=2', 'https://example.com/?q=1&access_token=XXXXXXXX&n=2'],
  ['postgres://app:hunter2@db/main', 'postgres://app:XXXXXXX@db/main'],
  ['Use ghp_a1b2c3d4e5f6a1b2.', 'Use ghp_XXXXXXXXXXXXXXXX.'],
  ['-----BEGIN PRIVATE KEY-----\nMII+\n-----END', '-----BEGIN PRIVATE KEY-----\nXXXX\n-----END'],
])('%s is masked', (text, masked) => expect(maskCredentials(text)).toBe(masked));

test.each([
  'token_count: 12345678',
  'MAX_TOKEN=1000000',
  'Key: $1,200,000M',
  'The key: revenue grew by 12%',
  'auth_url: https://example.com/v2/login',
  'a risk-based-approach-2026 to task-list-management-101',
])('%s is kept, since prose may cite it', (text) => expect(maskCredentials(text)).toBe(text));
