import { expect, test } from 'vitest';
import { maskCredentials } from '../../../src/agent/transcript/credentials.js';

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
  ['DB_PASS=plainword', 'DB_PASS=XXXXXXXXX'],
  ['MYSQL_PWD=83920174', 'MYSQL_PWD=XXXXXXXX'],
  ['ADMIN_PASSWORD=p@ss&more', 'ADMIN_PASSWORD=XXXXXXXXX'],
  ['MAIL_PASSWORD="abcd efgh ijkl"', 'MAIL_PASSWORD="XXXX XXXX XXXX"'],
  ['postgres://app:p@s/s@db/main', 'postgres://app:XXXXX@db/main'],
  ['https://a1b2c3d4e5f6a1b2c3d4e5@errors.example.com/1', 'https://XXXXXXXXXXXXXXXXXXXXXX@errors.example.com/1'],
  ['- name: DB_PASSWORD\n  value: plainword', '- name: DB_PASSWORD\n  value: XXXXXXXXX'],
  ['<password>plainword</password>', '<password>XXXXXXXXX</password>'],
  ["define('DB_PASSWORD', 'a1b2c3d4');", "define('DB_PASSWORD', 'XXXXXXXX');"],
  ['machine db login app password a1b2c3d4', 'machine db login app password XXXXXXXX'],
  ['| API key | a1b2c3d4 |', '| API key | XXXXXXXX |'],
  ['The password is a1b2c3d4', 'The password is XXXXXXXX'],
  ['curl -s -u me:plain x && mysql -u me -pplain', 'curl -s -u me:XXXXX x && mysql -u me -pXXXXX'],
])('%s is masked', (text, masked) => expect(maskCredentials(text)).toBe(masked));

test.each([
  'token_count: 12345678',
  'MAX_TOKEN=1000000',
  'Key: $1,200,000M',
  'The key: revenue grew by 12%',
  'auth_url: https://example.com/v2/login',
  'a risk-based-approach-2026 to task-list-management-101',
  './gradlew :auth:testDebugUnitTest',
  'npm run test:auth:integration-e2e',
  'pytest tests/test_x.py::TestAuth::test_login_v2',
  'make test AUTH_MODE=oauth2-mock',
  'docker build -t auth:v1.2.3-test .',
  'File it under project key: PLATFORM-2291',
  'https://example.com/news/sk-hynix-reports-record-profit-2024',
  'https://example.com:8080/@scope/name',
  'The password must be changed, and the first pass: finished',
])('%s is kept, since prose may cite it', (text) => expect(maskCredentials(text)).toBe(text));

test.each([
  ['password', 'plainword', 'XXXXXXXXX'],
  ['api_key', 'a1b2c3d4', 'XXXXXXXX'],
  ['Authorization', 'Bearer a1b2c3d4', 'Bearer XXXXXXXX'],
  ['key', 'PLATFORM-2291', 'PLATFORM-2291'],
  ['title', 'a1b2c3d4', 'a1b2c3d4'],
])('under the field %s, %s becomes %s', (field, text, masked) => expect(maskCredentials(text, field)).toBe(masked));
