import { describe, expect, test } from 'vitest';
import { isAtLeastAsWide } from '../../src/model/commands/match.js';
import { failuresIn, runsIn } from '../../src/model/commands/runs.js';

const runsOf = (command, script) => runsIn({ command }, 'Bash', script);
const pairs = (table) => Object.entries(table).flatMap(([rule, scripts]) => scripts.map((script) => [rule, script]));

/** Each of these runs everything that the rule's command does. */
const WHOLE_RUNS = {
  pytest: [
    'python -m pytest',
    'python3.12 -W error -m pytest -q',
    'py -3 -m pytest',
    '.venv/bin/pytest -x --tb short',
    '.venv/bin/python -m pytest -n 4',
    '"$VIRTUAL_ENV/bin/pytest" .',
    '$PYTHON -m pytest -p no:cacheprovider',
    '$(which pytest)',
    'P="uv run pytest"; $P -q',
    'uv run --with pytest-cov pytest --cov src',
    'uv run --frozen python -m pytest',
    'uvx pytest',
    'poetry run pytest -vv',
    'pipenv run py.test',
    'pdm run pytest',
    'conda run -n app pytest',
    'coverage run --source app -m pytest',
    'PYTHONPATH=. timeout -k 5 60 pytest --maxfail 1',
    'sudo -u ci env -i HOME=/tmp pytest',
    'xvfb-run -a pytest',
    'docker compose exec -T web pytest',
    'source .venv/bin/activate && pytest',
    "& '.venv\\Scripts\\pytest.exe'",
  ],
  'python -m unittest': ['python3 -m unittest discover -s tests -v'],
  'python manage.py test': ['./manage.py test', 'uv run python manage.py test --parallel 4'],
  'npm test': [
    'npm t',
    'npm run test',
    'npm run-script test --silent',
    'npm -s test',
    'npm --prefix web test',
    '/usr/bin/npm test -- --run',
    'npm.cmd test',
    'cross-env CI=1 npm test',
    'OUT=$(npm test)',
    'npm test || exit 1',
    'npm test || { cat log; exit 1; }',
    'npm test; exit $?',
    'bash -lc "cd web && npm test"',
  ],
  'npm run test': ['npm test'],
  'yarn test': ['yarn run test', 'corepack yarn test'],
  'pnpm test': ['pnpm t', 'pnpm -r test', 'pnpm run test'],
  vitest: [
    'npx vitest run',
    'npx -y vitest@latest --run',
    'pnpm exec vitest',
    'pnpm vitest run --reporter dot',
    'bunx vitest',
  ],
  jest: [
    'yarn jest',
    'node_modules/.bin/jest -w 2',
    '$(npm bin)/jest',
    'npm exec -- jest',
    'node --expose-gc node_modules/.bin/jest',
  ],
  mocha: ['npx nyc --reporter text mocha -R spec'],
  'playwright test': ['npx playwright test --workers 2'],
  'node --test': ['node --test --test-reporter spec'],
  'bun test': ['bun test --coverage'],
  'deno test': ['deno test -A'],
  'cargo test': [
    'cargo t',
    'cargo +nightly test --all-features',
    'cargo test --workspace -- --nocapture',
    '~/.cargo/bin/cargo test',
  ],
  'go test': ['go test ./...', 'CGO_ENABLED=0 go test -race -count=1 -timeout 60s ./...'],
  rspec: ['bundle exec rspec', 'bin/rspec --format documentation'],
  'rails test': ['bin/rails test', 'bundle exec rails test'],
  'mvn test': ['./mvnw -q test', 'mvn -B clean test'],
  'gradle test': ['./gradlew test --console plain', 'gradlew.bat clean test'],
  'sbt test': ['sbt clean test'],
  'dotnet test': ['dotnet test -c Release --no-build'],
  phpunit: ['vendor/bin/phpunit', 'php vendor/bin/phpunit -c phpunit.xml', 'composer exec phpunit'],
  'mix test': ['MIX_ENV=test mix test --seed 0'],
  'swift test': ['xcrun swift test --parallel'],
  'flutter test': ['fvm flutter test'],
  ctest: ['ctest --test-dir build -j 8 --output-on-failure'],
  'make test': ['make -j4 test', 'make -C build lint test', 'gmake test'],
  'bazel test': ['bazelisk test //...'],
  './test.sh': ['bash test.sh', 'sh -e ./test.sh', 'scripts/test.sh'],
  'uv run pytest': ['pytest'],
  '/(npm|pnpm) test/': ['timeout 9 /usr/bin/pnpm run test'],
};

test.each(pairs(WHOLE_RUNS))('%s is run by %s', (rule, script) => {
  expect(runsOf(rule, script)).toMatchObject([{ isMasked: false, scope: { operands: [], filters: [] } }]);
});

test.each(
  pairs({
    pytest: [
      'pytest --version',
      'python -m pytest --collect-only -q',
      'uv run pytest -h',
      'command -v pytest',
      'which pytest',
      'uv add pytest',
      'python -m pip install pytest',
      'pytest-watch',
      'python -c "import pytest"',
    ],
    'npm test': ['npm run test:unit', 'npm help test', 'npm test -- --listTests', 'pnpm test', 'test -f x'],
    'npm run ci': ['npm ci'],
    'yarn test': ['test -f x', 'yarn add test'],
    jest: ['yarn add jest', 'npx jest --showConfig'],
    'cargo test': ['cargo test --no-run', 'cargo test -- --list', 'cargo build'],
    'go test': ['go test -list . ./...'],
    'mvn test': ['mvn test -DskipTests', 'mvn compile'],
    'make test': ['make -n test'],
    rspec: ['bundle exec rspec --dry-run'],
    './test.sh': ['bash -n test.sh', 'cat test.sh', 'chmod +x test.sh'],
    'pytest -m slow': ['pytest', 'pytest -m fast'],
  }),
)('%s is not run by %s', (rule, script) => expect(runsOf(rule, script)).toEqual([]));

test('a word can ask too, and a shell may join its flags', () => {
  expect(runsOf('vitest', 'npx vitest list')).toEqual([]);
  expect(runsOf('npm test', "bash -lc './x.sh && npm test'")).toHaveLength(1);
});

test('a call that only asks is a run if the rule has its flag', () => {
  expect(runsOf('terraform --version', 'terraform --version')).toHaveLength(1);
  expect(runsOf('npm publish --dry-run', 'npm publish --access public --dry-run')).toHaveLength(1);
});

describe('a later run is as wide', () => {
  test.each([
    ['pytest', 'pytest a.py -x', 'pytest -q', true],
    ['pytest', 'pytest', 'pytest -ktax', false],
    ['go test', 'go test ./...', 'go test', false],
    ['go test', 'go test', 'go test ./...', true],
    ['cargo test', 'cargo test', 'cargo test -- --ignored', false],
    ['npm test', 'cd api && npm test', 'cd web && npm test', false],
    ['npm test', 'cd api && npm test', 'cd /srv/app/api/ && npm test', true],
    ['npm test', 'cd app/api && npm test', 'cd app && npm test', true],
    ['npm test', 'cd api && npm test', 'npm test', true],
    ['pytest', 'pytest', 'pytest tests', false],
    ['pytest', 'pytest', 'pytest .', true],
    ['pytest', 'pytest tests/a.py::test_b tests/c.py', 'pytest ./tests/', true],
    ['pytest', 'pytest tests/a.py b.py', 'pytest tests', false],
    ['pytest', 'pytest tests2/a.py', 'pytest tests', false],
    ['pytest', 'pytest', 'pytest -k tax', false],
    ['pytest', 'pytest -k tax', 'pytest -q -k tax', true],
    ['pytest', 'pytest -k tax', 'pytest -k vat', false],
    ['pytest', 'pytest', 'pytest --lf', false],
    ['pytest', 'pytest', 'pytest --deselect=a.py::b', false],
    ['npm test', 'npm test', 'npm test -- tax', false],
    ['npm test', 'npm test', 'npm test -- -t "adds tax"', false],
    ['go test', 'go test ./tax/rates', 'go test ./tax/...', true],
    ['go test', 'go test ./...', 'go test -run TestTax ./...', false],
    ['cargo test', 'cargo test', 'cargo test -p core', false],
    ['rspec', 'rspec spec/a_spec.rb:12', 'rspec spec/a_spec.rb', true],
    ['mvn test', 'mvn test', 'mvn test -Dtest=TaxTest', false],
    ['gradle test', 'gradle test', 'gradle :app:test', false],
    ['make test', 'make test', 'make test TESTS=tax', false],
    ['/py(test)?/', 'pytest', 'pytest a.py', false],
  ])('%s: after `%s`, `%s`: %s', (rule, earlier, later, isWide) => {
    expect(isAtLeastAsWide(runsOf(rule, later)[0].scope, runsOf(rule, earlier)[0].scope)).toBe(isWide);
  });
});

test.each([
  '3 failed, 9 passed in 0.4s',
  '[  FAILED  ] 1 test',
  '+3 -1: Some tests failed.',
  'npm ERR! Test failed.  See above for more details.',
  '= 1 error in 0.1s =',
  'Tests: \x1b[31m2 failed\x1b[0m, 4 total',
  ' Tests  1 failed | 5 passed (6)',
  '  2 failing',
  '# fail 1',
  'test result: FAILED. 4 passed; 1 failed; 0 ignored',
  '5 examples, 2 failures',
  'Tests run: 5, Failures: 0, Errors: 1',
  'FAILED (failures=2)',
  'Failed!  - Failed:     1, Passed:     4',
  '--- FAIL: TestTax (0.00s)',
  '50% tests passed, 1 tests failed out of 2',
])('%j counts failures', (output) => expect(failuresIn(output)).toBeDefined());

test.each([
  '9 passed, 0 failed',
  'OK (expected failures=1)',
  'attempt 1 failed, retrying',
  '12 passed, 2 xfailed',
  '# pass 12\n# fail 0',
  'Passed: 12 Failed: 0',
  'Tests run: 5, Failures: 0, Errors: 0',
  '5 examples, 0 failures',
  '✓ locks after 5 failed attempts',
  '✓ shows 404 errors',
  '✖ 3 problems (0 errors, 3 warnings)',
])('%j counts none', (output) => expect(failuresIn(output)).toBeUndefined());
