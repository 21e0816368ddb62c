import { readdirSync, readFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import glob from 'fast-glob';
import { slug } from 'github-slugger';
import { parse } from 'yaml';
import { outputOf, REPOSITORY } from './examples.mjs';

const TEMPLATES = join(REPOSITORY, 'templates');
const isBinary = (path) => /\.(?:pdf|xlsx)$/.test(path);
const fence = (name, text) => `\`\`\`${extname(name).slice(1)} ${name}\n${text}\`\`\``;

function recipeOf(name) {
  const text = readFileSync(join(TEMPLATES, name, 'contract.yaml'), 'utf8');
  const [, title, contract] = /^# (.*?)\n(.*)/s.exec(text);
  const cwd = join(TEMPLATES, name, 'fixtures/broken');
  const outputs = glob.sync('**', { cwd, ignore: ['expected.json'] }).sort();
  const files = {
    'contract.yaml': contract.replace(/^description: .*\n/m, ''),
    ...Object.fromEntries(outputs.map((path) => [path, readFileSync(join(cwd, path), isBinary(path) ? null : 'utf8')])),
  };
  const section = [
    `## ${title}`,
    `\`contract init --template ${name}\``,
    ...Object.entries(files).map(([path, text]) =>
      isBinary(path) ? `File: [${path}](../templates/${name}/fixtures/broken/${path})` : fence(path, text),
    ),
    `\`\`\`console\n$ contract check -q\n${outputOf(['check', '-q'], files)}\`\`\``,
  ].join('\n\n');
  return { row: `| [${name}](#${slug(title)}) | ${parse(contract).description} |`, section };
}

/** The page of recipes: each template, with its broken fixture. */
export function recipesPage() {
  const recipes = readdirSync(TEMPLATES).sort().map(recipeOf);
  return `<!-- Written by \`npm run docs\`. To change a recipe, edit its folder in templates/. -->

# Recipes

\`contract init --template NAME\` writes one of these contracts, with a good and a broken fixture. Every rule in them is
proven. Change the globs to fit your folders, and move the fixtures' files to match.

| Name | For |
|---|---|
${recipes.map(({ row }) => row).join('\n')}

Each is shown with faulty output that reads well, and with what \`check\` says of it.

${recipes.map(({ section }) => section).join('\n\n')}
`;
}
