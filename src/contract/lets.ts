import { FORMULA } from '../directives/forms.js';
import { isKeyword } from '../expressions/parser.js';
import { isName } from '../expressions/scanner.js';
import { type Binding, descendantsOf, type Names } from '../expressions/syntax.js';
import { show } from '../model/wording.js';
import type { Setting } from '../settings/setting.js';

/** Returns the key of a `let` or a constant. Refuses a key that is not a valid name in an expression. */
export function checkName(setting: Setting): string {
  const { key } = setting;
  if (isName(key) && !isKeyword(key) && !key.startsWith('$')) return key;
  return setting.refuse(`${show(key)} cannot be a name in an expression; use letters, digits and _, and no keyword`);
}

/** The names inside a block that has this `let`. The names of one `let` see each other, in any order. */
export function readLets(setting: Setting, outer: Names, owner: object): Names {
  const declared = setting.entries('an object of names and expressions', (entry) => {
    const binding: Binding = { name: checkName(entry), owner };
    return { entry, binding };
  });
  const names = {
    ...outer,
    lets: new Map([...outer.lets, ...declared.map(({ binding }) => [binding.name, binding] as const)]),
  };
  for (const { entry, binding } of declared) binding.expression = entry.attempt(() => FORMULA.read(entry, { names }));

  const visited = new Set<Binding>();
  for (const { entry, binding } of declared) {
    const cycle = findCycle([binding], visited);
    if (cycle?.length === 2)
      entry.note(`"${cycle[0]}" is defined by itself; for the field of that name, write $.${cycle[0]}`);
    else if (cycle) entry.note(`these names of "let" form a cycle: ${cycle.join(' → ')}`);
  }
  return names;
}

/** Depth-first search from the last binding of the trail. Visits each binding once, so no cycle is reported twice. */
function findCycle(trail: readonly Binding[], visited: Set<Binding>): string[] | undefined {
  const binding = trail.at(-1) as Binding;
  const first = trail.indexOf(binding);
  if (first < trail.length - 1) return trail.slice(first).map(({ name }) => name);
  if (visited.has(binding) || !binding.expression) return undefined;
  visited.add(binding);
  for (const node of descendantsOf(binding.expression.node)) {
    const cycle =
      node.kind === 'let' && node.binding.owner === binding.owner
        ? findCycle([...trail, node.binding], visited)
        : undefined;
    if (cycle) return cycle;
  }
  return undefined;
}
