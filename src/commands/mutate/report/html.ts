import { escapeHtml } from '../../../model/wording.js';
import { offlinePage } from '../../../report/page.js';
import { groupBy } from '../../../util/collections.js';
import type { Position } from '../../../util/lines.js';
import { diffOf } from '../diff.js';
import { type Gap, gapsOf } from '../gaps.js';
import type { MutationResult } from '../run.js';
import type * as Elements from './elements.js';
import { headlinesOf, omissionsOf, unprovenGroupsOf } from './summary.js';

/** The breakpoints of the report component, in rem. The header uses them to line up with the report. */
const BREAKPOINTS = [40, 48, 64, 80, 96];

const STYLE = `
  body { margin: 0 0.5rem; font: 16px/1.5 ui-sans-serif, system-ui, sans-serif; }
  body.dark { color: #e4e4e7; }
  header { margin: 0 auto; padding-top: 1.5rem; }
  ${BREAKPOINTS.map((width) => `@media (min-width: ${width}rem) { header { max-width: ${width}rem; } }`).join('\n  ')}
  header p { margin: 0.25rem 0; font-weight: 600; }
  .good::before { content: "✓ "; color: #16a34a; }
  .bad::before { content: "✗ "; color: #dc2626; }
  .open::before { content: "! "; color: #ca8a04; }
  details { margin-top: 0.75rem; }
  li { margin: 0.5rem 0; overflow-wrap: anywhere; }
  li span { display: block; opacity: 0.75; }`;

const START_SCRIPT = `
  const app = document.querySelector('mutation-test-report-app');
  app.report = JSON.parse(document.getElementById('report').textContent);
  const follow = () => {
    document.body.style.backgroundColor = app.themeBackgroundColor;
    document.body.className = app.theme;
  };
  app.addEventListener('theme-changed', follow);
  follow();`;

/** A self-contained page with the unproven rules, and every blind mutant in its file. */
export function formatMutationHtml(result: MutationResult, cwd: string): string {
  const { script } = require('./elements.js') as typeof Elements;
  const [unprovenGroups, gaps] = [unprovenGroupsOf(result, cwd), gapsOf(result)];
  const items = unprovenGroups.map(
    ({ location, names, reason, remedy }) =>
      `<li><code>${escapeHtml(`${location} ${names.join(', ')}`)}</code><span>${escapeHtml(`${reason} ${remedy}`)}</span></li>`,
  );
  const body = `<header>
${headlinesOf(result, gaps)
  .map(({ tone, text }) => `<p class="${tone}">${escapeHtml(text)}</p>`)
  .join('\n')}
${omissionsOf(result, Number.POSITIVE_INFINITY)
  .map((line) => `<div>${escapeHtml(line)}</div>`)
  .join('\n')}
${items.length > 0 ? `<details${items.length <= 5 ? ' open' : ''}><summary>Unproven rules</summary><ul>${items.join('\n')}</ul></details>` : ''}
</header>
<mutation-test-report-app title-postfix="contract mutate"></mutation-test-report-app>
<script id="report" type="application/json">${JSON.stringify(standardReport(result, gaps)).replaceAll('<', '\\u003c')}</script>
<script>${script.replace(/<(?=\/script|!--)/gi, '\\x3c')}</script>
<script>${START_SCRIPT}</script>`;
  return offlinePage(
    { title: 'contract mutate', style: STYLE, allows: ["script-src 'unsafe-inline'", 'img-src data:'] },
    body,
  );
}

/** In the format of mutation-testing-report-schema. */
function standardReport({ mutants }: MutationResult, gaps: readonly Gap[]): object {
  const advice = new Map(
    gaps.flatMap((gap) => gap.survivors.map((mutant) => [mutant, gap.advice.get(mutant.operator)])),
  );
  const numbered = mutants.map((mutant, index) => ({ mutant, id: String(index + 1), diff: diffOf(mutant) }));
  const files = Array.from(
    groupBy(numbered, ({ mutant }) => mutant.file),
    ([file, inFile]) => {
      const { document } = inFile[0].diff;
      const positionAt = (offset: number): Position => document?.lines.positionAt(offset) ?? { line: 1, column: 1 };
      const described = inFile.map(({ mutant, id, diff }) => ({
        id,
        mutatorName: mutant.operator,
        description: mutant.path || undefined,
        replacement: diff.after(Number.POSITIVE_INFINITY) ?? '',
        location: { start: positionAt(diff.span.start), end: positionAt(diff.span.end) },
        status: mutant.killer ? 'Killed' : 'Survived',
        statusReason: mutant.killer
          ? `${mutant.killer.message} [${mutant.killer.code}]`
          : `To catch it: ${advice.get(mutant)}`,
      }));
      return [
        file,
        { language: document?.format.language ?? 'text', source: document?.text ?? '', mutants: described },
      ];
    },
  );
  return { schemaVersion: '2', thresholds: { high: 80, low: 60 }, files: Object.fromEntries(files) };
}
