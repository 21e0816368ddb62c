/** Adjacency lists: for each vertex, the targets of its edges. */
type Graph = readonly (readonly number[])[];

interface Visit {
  readonly vertex: number;
  readonly order: number;
  /** The lowest `order` reachable from this vertex among the visits still on the stack. */
  lowLink: number;
  nextEdge: number;
  isOnStack: boolean;
}

/** The strongly connected components that hold a cycle, each sorted. Iterative Tarjan, to avoid a stack overflow. */
export function cyclicComponents(graph: Graph): number[][] {
  const visits = new Map<number, Visit>();
  const [trail, stack]: [Visit[], Visit[]] = [[], []];
  const found: number[][] = [];
  const enter = (vertex: number): void => {
    const visit = { vertex, order: visits.size, lowLink: visits.size, nextEdge: 0, isOnStack: true };
    visits.set(vertex, visit);
    trail.push(visit);
    stack.push(visit);
  };
  const leave = (visit: Visit): void => {
    trail.pop();
    const outer = trail.at(-1);
    if (outer) outer.lowLink = Math.min(outer.lowLink, visit.lowLink);
    if (visit.lowLink < visit.order) return;
    const members = stack.splice(stack.lastIndexOf(visit));
    for (const member of members) member.isOnStack = false;
    if (members.length > 1 || graph[visit.vertex]?.includes(visit.vertex)) {
      found.push(members.map(({ vertex }) => vertex).sort((a, b) => a - b));
    }
  };

  for (const start of graph.keys()) {
    if (!visits.has(start)) enter(start);
    for (let visit = trail.at(-1); visit; visit = trail.at(-1)) {
      const target = graph[visit.vertex]?.[visit.nextEdge++];
      const known = target === undefined ? undefined : visits.get(target);
      if (target === undefined) leave(visit);
      else if (!known) enter(target);
      else if (known.isOnStack) visit.lowLink = Math.min(visit.lowLink, known.order);
    }
  }
  return found;
}

/** A shortest cycle through the first vertex of a component, with that vertex at both ends. */
export function cycleThrough(graph: Graph, component: readonly number[]): number[] {
  const start = component[0] as number;
  const members = new Set(component);
  const cameFrom = new Map<number, number>();
  const queue = [start];
  for (const vertex of queue) {
    for (const target of graph[vertex] ?? []) {
      if (!members.has(target) || cameFrom.has(target)) continue;
      cameFrom.set(target, vertex);
      queue.push(target);
    }
    if (cameFrom.has(start)) break;
  }
  const backwards = [start];
  do backwards.push(cameFrom.get(backwards.at(-1) as number) as number);
  while (backwards.at(-1) !== start);
  return backwards.reverse();
}
