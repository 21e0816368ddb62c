import { describe, test } from 'vitest';
import { endings, expectOwnFingerprints, messageCases } from '../support/findings.js';
import { directiveCases } from '../support/memory.js';
import { provenRules } from '../support/mutation.js';

const exactly = (name, input, count) => ({ name, block: { urls: { min: count, max: count } }, input, findings: [] });

directiveCases('urls', 'a.md', [
  {
    name: 'says how many to add',
    block: { urls: { min: 2 } },
    input: 'https://example.com',
    findings: [{ line: 1, code: 'urls', says: '1 distinct URL; it must have at least 2, so add 1' }],
  },
  {
    name: 'has a maximum',
    block: { urls: { max: 0 } },
    input: 'https://example.com',
    findings: [{ line: 1, code: 'urls', says: 'remove 1' }],
  },
  {
    name: 'counts hosts',
    block: { urls: { hosts: 2 } },
    input: 'https://a.example/1 https://A.example/2',
    findings: [{ line: 1, code: 'urls', says: '2 different hosts (now a.example)' }],
  },
  {
    name: 'joins both faults in one finding',
    block: { urls: { min: 2, hosts: 2 } },
    input: '',
    findings: [{ line: 1, code: 'urls', says: 'add 2, and use at least 2 different hosts' }],
  },
  exactly(
    'sees one page in many spellings',
    'https://a.example/x. (https://A.EXAMPLE/x/) [y](https://a.example/x#z) **https://a.example/x**',
    1,
  ),
  exactly(
    'tells paths and queries apart',
    'https://a.example/x https://a.example/X https://a.example/x?p=1,https://b.example',
    4,
  ),
  exactly(
    'leaves off citation marks and possessives',
    "https://a.example[1] https://a.example's https://a.example[^2][3].",
    1,
  ),
  exactly('keeps underscores', '_https://a.example/__x__.py_ https://a.example/x.py https://a.example/__x__.py', 2),
  exactly('reads footnotes', 'a[^1]\n\n[^1]: [T](https://a.example)\n[^2]: https://b.example', 2),
  exactly(
    'reads references and HTML',
    '[a][r] <a href="https://b.example">b</a>\n\n[r]: https://a.example\n[unused]: https://c.example',
    2,
  ),
  exactly('counts where a link goes, not what it says', '[https://a.example](https://b.example)', 1),
  exactly(
    'leaves out code, comments, images and hosts without a dot',
    '`https://a.example` <!-- https://b.example --> ![](https://c.example/i.png) http://localhost ftp://d.example',
    0,
  ),
]);

describe('messages', () =>
  messageCases('a.md', [
    {
      block: { urls: { min: 3, hosts: 2 } },
      input: 'https://a.example/1',
      findings: [
        {
          line: 1,
          code: 'urls',
          message:
            'the document has 1 distinct URL; it must have at least 3, so add 2, ' +
            'and use at least 2 different hosts (now a.example)',
        },
      ],
    },
    {
      block: { urls: { hosts: 3 } },
      input: 'https://a.example https://b.example',
      findings: [
        {
          line: 1,
          code: 'urls',
          message:
            'the URLs of the document must be on at least 3 different hosts (now a.example and b.example); cite 1 more',
        },
      ],
    },
    {
      block: { urls: { hosts: 1 }, rules: [{ urls: { min: 1 } }] },
      input: 'None.',
      findings: [
        {
          line: 1,
          code: 'urls',
          message: 'the URLs of the document must be on at least 1 different host; cite 1 more',
        },
        { line: 1, code: 'urls', message: 'the document has 0 distinct URLs; it must have at least 1, so add 1' },
      ],
    },
  ]));

describe('hosts', () => endings('a.md', [[{ urls: { hosts: 2 } }, 'https://example.com/a https://example.org/b', []]]));

test('each number of hosts has its own fingerprint', () =>
  expectOwnFingerprints([2, 3].map((hosts) => [{ urls: { hosts } }, 'https://example.com'])));

provenRules([
  [{ urls: { hosts: 2 } }, 'a.md', 'http://example.com/a https://example.org/b', ['urls hosts 2'], []],
  [{ urls: { hosts: 1 } }, 'a.md', 'http://example.com/a', ['urls hosts 1'], []],
]);
