/** For each vertex, the vertices that it leads to. */
export type Graph = readonly (readonly number[])[];

interface Visit {
  readonly vertex: number;
  readonly order: number;
  /** Tarjan's low link: the lowest order reachable from here among the visits still on the stack. */
  earliest: number;
  nextEdge: number;
  isOpen: boolean;
}

/** The strongly connected components that hold a cycle, each sorted. Tarjan's algorithm, with no recursion to overflow. */
export function cyclicComponents(graph: Graph): number[][] {
  const visits = new Map<number, Visit>();
  const [trail, open]: [Visit[], Visit[]] = [[], []];
  const found: number[][] = [];
  const enter = (vertex: number): void => {
    const visit = { vertex, order: visits.size, earliest: visits.size, nextEdge: 0, isOpen: true };
    visits.set(vertex, visit);
    trail.push(visit);
    open.push(visit);
  };
  const leave = (visit: Visit): void => {
    trail.pop();
    const outer = trail.at(-1);
    if (outer) outer.earliest = Math.min(outer.earliest, visit.earliest);
    if (visit.earliest < visit.order) return;
    const members = open.splice(open.lastIndexOf(visit));
    for (const member of members) member.isOpen = false;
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
      else if (known.isOpen) visit.earliest = Math.min(visit.earliest, known.order);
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
