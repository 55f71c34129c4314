// Keeps the page in step with the state and with the address, whose fragment names the tab.

let current = null;
let unreachable = false;

function route() {
  return new URLSearchParams(location.hash.slice(1));
}

function address(fields) {
  const given = route().get('token');
  return `#${new URLSearchParams(given ? { ...fields, token: given } : fields)}`;
}

/** Remembered, so that YARN's link works too, but not behind the proxy, where applications share storage. */
function token() {
  const given = route().get('token');
  if (location.pathname !== '/') return given ?? '';
  if (given) localStorage.setItem('token', given);
  return localStorage.getItem('token') ?? '';
}

function indexed(state) {
  const plans = new Map(state.plans.map(plan => [plan.id, plan]));
  const runs = new Map();
  for (const run of state.stages) runs.set(run.id, [...runs.get(run.id) ?? [], run]);
  return {
    ...state,
    executors: state.executors.toSorted((left, right) => left.id - right.id),
    plan: id => plans.get(id) ?? { id, callSite: '', tasks: 0, parentIds: [], datasets: [] },
    // A stage whose output existed before the job began was skipped.
    runsOf: job => job.stageIds.flatMap(id => runs.get(id) ?? [])
      .filter(run => (run.start >= job.start || (run.end ?? Infinity) > job.start) && run.start <= (job.end ?? Infinity)),
  };
}

function render() {
  if (!current) return;
  const tab = VIEWS.has(route().get('tab')) ? route().get('tab') : 'overview';
  const status = current.ended ? 'ended' : unreachable ? 'disconnected' : 'running';
  document.title = `${current.name} · Heddle`;
  document.getElementById('identity').replaceChildren(
    element('h1', '', clipped(current.name), pill(status)), faint(`${current.id} · ${current.mode}`));
  document.getElementById('tabs').replaceChildren(...[...VIEWS.keys()].filter(name => name !== 'queries' || current.queryCount > 0).map(name => {
    const anchor = link(address({ tab: name }), name[0].toUpperCase() + name.slice(1));
    if (name === tab) anchor.setAttribute('aria-current', 'page');
    return anchor;
  }));
  const view = document.getElementById('view');
  const offsets = [...view.querySelectorAll('.scroll')].map(box => box.scrollLeft);
  view.replaceChildren(...VIEWS.get(tab)(current, route()).filter(Boolean));
  view.querySelectorAll('.scroll').forEach((box, index) => { if (offsets[index]) box.scrollLeft = offsets[index]; });
  stream.draw();
}

function refuse() {
  current = null;
  document.getElementById('view').replaceChildren(card('This application is private', null,
    'Open the link that spark-submit printed, which ends in a token. In cluster mode, its owner and the users in spark.ui.view.acls can also sign in to YARN.'));
}

async function poll() {
  const began = performance.now();
  // A redraw would take away what the user is selecting, dragging or clicking.
  const undisturbed = () => getSelection().isCollapsed && !stream.drag && !document.querySelector('a:active');
  // Not in the address, which the proxy would log.
  const headers = { Accept: `application/json; token=${encodeURIComponent(token())}` };
  try {
    const reply = document.hidden && current ? null : await fetch('state', { headers });
    if (reply?.status === 403) {
      if (unreachable) return;
      refuse();
    } else if (reply) {
      current = indexed(await reply.json());
      unreachable = false;
    }
  } catch {
    // The driver has gone, most likely. What it last said stays on the page.
    unreachable = true;
  }
  if (undisturbed()) render();
  setTimeout(poll, Math.max(unreachable ? 5000 : 1000, Math.min(10000, 10 * (performance.now() - began))));
}

addEventListener('hashchange', () => {
  stream.zoom = null;
  document.getElementById('tip').hidden = true;
  render();
});

const embedded = JSON.parse(document.getElementById('state').textContent);
if (embedded) {
  current = indexed(embedded);
  render();
} else {
  poll();
}
