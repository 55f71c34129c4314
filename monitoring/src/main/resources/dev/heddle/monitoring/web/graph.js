// A job's stages from left to right, each with its operators and a line to what it reads.

function stageGraph(state, job) {
  const [width, across, down] = [290, 56, 16];
  const placed = new Map();
  const columnHeights = [];
  const place = id => {
    if (!placed.has(id)) {
      const plan = state.plan(id);
      const parents = plan.parentIds.filter(parent => job.stageIds.includes(parent)).map(place);
      const column = Math.max(-1, ...parents.map(parent => parent.column)) + 1;
      const steps = operators(plan);
      const box = { plan, parents, column, steps, left: column * (width + across), top: columnHeights[column] ?? 0, height: 66 + 18 * steps.length };
      columnHeights[column] = box.top + box.height + down;
      placed.set(id, box);
    }
    return placed.get(id);
  };
  const boxes = job.stageIds.map(place);

  const svg = tag => document.createElementNS('http://www.w3.org/2000/svg', tag);
  const edges = svg('svg');
  for (const box of boxes) {
    for (const parent of box.parents) {
      const [x1, y1, x2, y2] = [parent.left + width, parent.top + 24, box.left, box.top + 24];
      const edge = svg('path');
      edge.setAttribute('d', `M${x1} ${y1}C${x1 + 30} ${y1} ${x2 - 36} ${y2} ${x2} ${y2}m-6 -4l6 4l-6 4`);
      edges.append(edge);
    }
  }
  const nodes = boxes.map(({ plan, steps, left, top, height }) => {
    const { status, duration } = job.stages.find(stage => stage.id === plan.id);
    const node = element('div', duration === undefined ? 'node idle' : 'node',
      labelled(element('b', '', `Stage ${plan.id}`), pill(status)),
      steps.map(step => clipped(step.cached ? `● ${step.callSite}` : step.callSite, step.cached ? 'cached' : '')),
      faint(count(plan.tasks, 'task') + (duration === undefined ? '' : `, ${time(duration)}`)));
    return styled(node, { left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${height}px`, borderTopColor: stageColour(plan.id) });
  });
  const size = { width: `${columnHeights.length * (width + across) - across}px`, height: `${Math.max(down, ...columnHeights) - down}px` };
  return element('div', 'scroll', styled(element('div', 'graph', edges, nodes), size));
}

/** One call may make several datasets, which are shown as one. */
function operators(plan) {
  const cachedBySite = new Map();
  for (const { callSite, cached } of plan.datasets) cachedBySite.set(callSite, cached || cachedBySite.get(callSite));
  if (!cachedBySite.has(plan.callSite)) cachedBySite.set(plan.callSite, false);
  return [...cachedBySite].map(([callSite, cached]) => ({ callSite, cached }));
}
