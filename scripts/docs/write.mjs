// `npm run docs`: writes the parts of the manual that come from the templates and from real output.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { REPOSITORY } from './examples.mjs';
import { picture } from './picture.mjs';
import { recipesPage } from './recipes.mjs';

writeFileSync(join(REPOSITORY, 'docs/recipes.md'), recipesPage());
writeFileSync(join(REPOSITORY, 'docs/check.svg'), picture());
