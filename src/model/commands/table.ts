// All that `ran` knows of particular programs. Each list is a string of words.

const wordsOf = (text: string): string[] => text.split(/\s+/).filter(Boolean);

export interface Launcher {
  /** The words that start it. */
  readonly words: readonly string[];
  /** Its options that take the next word as their value. */
  readonly valued: readonly string[];
  /** How many operands, such as a duration or a container, come before the program. */
  readonly operands: number;
}

function launchers(names: string, valued = '', operands = 0): Launcher[] {
  return names.split(', ').map((name) => ({ words: name.split(' '), valued: wordsOf(valued), operands }));
}

const CONTAINER_OPTIONS = '-e --env -u --user -w --workdir -v --volume -p --name --network --env-file --platform';

/** Programs that run the command which follows them. */
export const LAUNCHERS: readonly Launcher[] = [
  ...launchers('time, nohup, exec, command, cross-env, caffeinate, chronic, unbuffer, winpty, stdbuf, cmd /c'),
  ...launchers('timeout, gtimeout', '-k -s --kill-after --signal', 1),
  ...launchers('env', '-u -C --unset --chdir'),
  ...launchers('sudo, doas', '-u -g -D --user --group'),
  ...launchers('nice, ionice, xvfb-run', '-n -c -s --server-args'),
  ...launchers('dotenv run, dotenvx run, dotenv', '-e -f -v'),
  ...launchers('npx, bunx, bun x, pnpx, npm exec, npm x', '-p --package -w --workspace --prefix'),
  ...launchers('pnpm exec, pnpm dlx, yarn exec, yarn dlx, corepack', '-p --package -F --filter -C --dir --cwd'),
  ...launchers('c8, nyc', '-r --reporter'),
  ...launchers(
    'uv tool run, uv run, uvx, pipx run',
    '-w --with --from --spec -p --python --project --directory --package --extra --group --env-file --with-requirements',
  ),
  ...launchers('poetry run, pipenv run, pdm run, hatch run, rye run, pixi run', '-e -C --directory --environment'),
  ...launchers('conda run, mamba run, micromamba run', '-n --name -p --prefix'),
  ...launchers('coverage run', '--source --rcfile --omit --include'),
  ...launchers('bundle exec, spring, composer exec, opam exec, mise exec, mise x, asdf exec, nix develop, xcrun, fvm'),
  ...launchers('direnv exec, rustup run, flock', '', 1),
  ...launchers(
    'docker compose exec, docker compose run, docker-compose exec, docker-compose run',
    `-f ${CONTAINER_OPTIONS}`,
    1,
  ),
  ...launchers('docker exec, docker run, podman exec, podman run', CONTAINER_OPTIONS, 1),
];

/** They run the script that they are given. Python also runs a module, after `-m`. */
export const INTERPRETERS: readonly Launcher[] = [
  ...launchers('python', '-W -X'),
  ...launchers('sh, bash, zsh, dash, source, .', '-o'),
  ...launchers('node, tsx, ts-node', '-r --require --import --loader'),
  ...launchers('ruby, perl, php, Rscript', '-I -d'),
  ...launchers('pwsh, powershell', '-ExecutionPolicy'),
];

/** With one of these, an interpreter does something other than run the script. */
export const NOT_RUNNING_SCRIPT = wordsOf(
  '-c -lc -ec -ic -xc -n --check --test --eval -Command node:-e node:-p ruby:-e perl:-e php:-l',
);

/** They run an installed program by its bare name too, as in `yarn jest`. */
export const PACKAGE_MANAGERS: readonly Launcher[] = launchers('yarn, pnpm, bun', '-F --filter -C --dir --cwd');

/** Other names of a program. */
export const PROGRAMS: readonly (readonly [RegExp, string])[] = [
  [/^(?:python|pypy)[\d.]*$|^py$/, 'python'],
  [/^py\.test$|^pytest-3$/, 'pytest'],
  [/^mvnw$/, 'mvn'],
  [/^gradlew$/, 'gradle'],
  [/^gmake$/, 'make'],
  [/^bazelisk$/, 'bazel'],
  [/^phpunit\.phar$/, 'phpunit'],
];

/** Other spellings of a command, by its program and leading operands. */
export const SPELLINGS: readonly (readonly [RegExp, string])[] = [
  [/^(npm|yarn|pnpm) (?:t|tst|run(?:-script)? test)(?= |$)/, '$1 test'],
  [/^npm run-script(?= |$)/, 'npm run'],
  [/^(yarn|pnpm|composer) run(?:-script)? (?!(?:install|add|audit|ci|publish)(?: |$))/, '$1 '],
  [/^yarn workspace (\S+) (?:run )?(\S+)/, 'yarn $2 $1'],
  [/^cargo t(?= |$)/, 'cargo test'],
  [/^(vitest|unittest) (?:run|discover)(?= |$)/, '$1'],
];

/** Their operands are tasks, in any order. The other tasks of a run do not make it narrower. */
export const TASK_RUNNERS = wordsOf('make mvn gradle rake sbt');

/** A call with one of these only asks, or leaves the work out. A name before a colon limits an option to that program. */
export const ASKING =
  wordsOf(`--version -version --help --collect-only --co --list -list --listTests --list-tests --no-run
  --dry-run --dryRun --showConfig --fixtures --markers --setup-plan --show-only --just-print -DskipTests -Dmaven.test.skip
  pytest:-V cargo:-V make:-n gradle:-m ctest:-N tox:-l nox:-l npm:-v tsc:-v eslint:-v jest:-v vitest:-v mocha:-V go:-c vitest:list`);

/** Options whose value picks some of the tests. */
export const FILTERS = wordsOf(`-k --filter --grep --fgrep --testNamePattern --testPathPattern --testPathPatterns
  --test-name-pattern --test-path --tests --example --tag --tags --name --deselect --ignore --ignore-glob --exclude --skip
  --shard --project --selectProjects --spec --group --testsuite --package --workspace --only --plain-name -run -skip -Dtest -Dcucumber.filter.tags -pl
  -only-testing pytest:-m jest:-t vitest:-t npm:-t yarn:-t pnpm:-t bun:-t rspec:-t rspec:-e mocha:-g mocha:-f playwright:-g
  npm:-g npm:-w pnpm:-F cargo:-p cargo:--test cargo:--bin cargo:-E ctest:-R ctest:-E ctest:-L rails:-n tox:-e nox:-s gradle:-x`);

/** Options with no value that pick some of the tests. */
export const NARROWING =
  wordsOf(`--lf --last-failed --onlyChanged --onlyFailures --changed --only-failures --next-failure
  --failed --stale -short jest:-o cargo:--lib cargo:--doc cargo:--bins cargo:--ignored`);

/** Options whose value picks nothing, and so must not be taken for an operand. */
export const VALUED =
  wordsOf(`-c -C --config --configuration --config-file --rootdir --root --dir --cwd --prefix --directory
  --manifest-path --reporter --reporters --format --formatter --logger --color --colour --tb --capture --log-level --loglevel
  --log-cli-level --verbosity --cov --cov-report --junitxml --junit-xml --basetemp --import-mode --dist --timeout -timeout
  --maxWorkers --workers --pool --environment --env --require --features --target --profile --console --output --outputFile
  --order --seed --settings --framework -tags -coverprofile -covermode --test-dir --test-reporter pytest:-p pytest:-n pytest:-o
  pytest:-W pytest:-r mocha:-R mocha:-r rspec:-f dotnet:-v mvn:-f mvn:-P make:-f tsc:-p unittest:-s unittest:-p`);

/** Whether the list has the option, for every program or for this one. */
export function lists(options: readonly string[], program: string, option: string): boolean {
  return options.includes(option) || options.includes(`${program}:${option}`);
}
