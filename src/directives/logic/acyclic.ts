import { Document } from '../../documents/document.js';
import { evaluateExpression } from '../../expressions/evaluate.js';
import { type Scope, scopeOfElement } from '../../expressions/scope.js';
import { wrongType } from '../../expressions/unevaluable.js';
import { identityOf } from '../../model/data.js';
import type { Mutant } from '../../model/mutant.js';
import { AbsentValue, type Value } from '../../model/value.js';
import { code, show } from '../../model/wording.js';
import { object, type ValueOf } from '../../settings/declared.js';
import type { RuleContext } from '../context.js';
import { type Directive, defineDirective } from '../directive.js';
import { SELECTION } from '../forms.js';
import type { Mutators } from '../mutants/index.js';
import { cycleThrough, cyclicComponents } from './graph.js';
import { presentValues, selectReadable } from './values.js';

const GRAPH = object({
  nodes: SELECTION.neededKey('An expression for the list of nodes.'),
  id: SELECTION.neededKey('An expression for the id of a node.'),
  edges: SELECTION.neededKey('An expression for the ids that a node leads to.'),
});

type Spec = ValueOf<typeof GRAPH>;

interface Vertex {
  readonly id: Value;
  readonly edges: Value[];
}

const MAX_NODES_SHOWN = 20;

export function acyclic(): Directive {
  return defineDirective({
    key: 'acyclic',
    summary: 'The links between nodes must form no cycle.',
    setting: GRAPH.map((graph) => [graph]),
    check(spec, context) {
      const nodes = selectReadable(context, spec.nodes);
      if (nodes.data !== null && !Array.isArray(nodes.data)) throw wrongType(nodes, spec.nodes.text, 'a list');
      // Every row of a file may give the same list, which needs checking only once.
      const last = context.memory(spec, (): { nodes?: Value } => ({}));
      if (last.nodes !== nodes) reportCycles(context, readVertices(context, spec, presentValues(nodes)));
      last.nodes = nodes;
    },
    clauses: (spec, mutators) => [
      {
        code: 'acyclic',
        target: `${spec.edges.text} of ${spec.nodes.text}`,
        mutants: ({ scope }) => selfLoopMutants(spec, scope, mutators),
      },
    ],
    describe: (specs) =>
      specs.map(({ nodes, edges }) => `Among ${code(nodes.text)}, ${code(edges.text)} forms no cycle.`),
  });
}

/** Keyed by the identity of the id. Nodes that share an id are one vertex. */
function readVertices(context: RuleContext, spec: Spec, elements: readonly Value[]): Map<string, Vertex> {
  const vertices = new Map<string, Vertex>();
  elements.forEach((_, index) => {
    const scope = scopeOfNode(context.scope, elements, index);
    context.attempt(() => {
      const id = evaluateExpression(spec.id, scope);
      if (id.data === null) return;
      const vertex = vertices.get(identityOf(id.data)) ?? { id, edges: [] };
      vertices.set(identityOf(id.data), vertex);
      for (const edge of presentValues(evaluateExpression(spec.edges, scope))) vertex.edges.push(edge);
    }, scope.place);
  });
  return vertices;
}

function reportCycles(context: RuleContext, vertices: ReadonlyMap<string, Vertex>): void {
  const numbers = new Map([...vertices.keys()].map((identity, number) => [identity, number]));
  const numberOf = ({ data }: Value): number | undefined => numbers.get(identityOf(data));
  const list = [...vertices.values()];
  const graph = list.map(({ edges }) => edges.map(numberOf).filter((target) => target !== undefined));
  for (const component of cyclicComponents(graph)) {
    const cycle = cycleThrough(graph, component);
    const first = list[cycle[0] as number] as Vertex;
    const names = cycle.map((number) => show((list[number] as Vertex).id.data));
    if (names.length > MAX_NODES_SHOWN) names.splice(MAX_NODES_SHOWN - 2, names.length - MAX_NODES_SHOWN + 1, '…');
    const others =
      component.length > cycle.length - 1 ? ` (${component.length} nodes are tangled, so there are more)` : '';
    context.report({
      code: 'acyclic',
      value: first.id.data,
      reads: component
        .flatMap((number) => list[number]?.edges ?? [])
        .flatMap(({ place }) => (place ? [{ path: place.origin.path }] : [])),
      place: first.edges.find((edge) => numberOf(edge) === cycle[1])?.place ?? first.id.place ?? context.scope.place,
      message: `there is a cycle, ${names.join(' → ')}${others}; remove one of its links`,
    });
  }
}

function scopeOfNode(outer: Scope, elements: readonly Value[], index: number): Scope {
  const node = elements[index] as Value;
  const key = typeof node.place?.key === 'string' ? node.place.key : undefined;
  return scopeOfElement(outer, node, { elements, index, key }, Document.of(node));
}

/** Makes each node in turn lead to itself. */
function* selfLoopMutants(spec: Spec, outer: Scope, mutators: Mutators): Generator<Mutant> {
  const nodes = mutators.inputsOf(spec.nodes, outer).result;
  const elements = nodes ? presentValues(nodes) : [];
  for (const index of elements.keys()) {
    const scope = scopeOfNode(outer, elements, index);
    const [id, edges] = [mutators.inputsOf(spec.id, scope).result, mutators.inputsOf(spec.edges, scope).result];
    if (!id || !edges || edges instanceof AbsentValue) continue;
    const [edge = edges] = presentValues(edges);
    yield mutators.setValue(edge, Array.isArray(edge.data) ? [id.data] : id.data);
  }
}
