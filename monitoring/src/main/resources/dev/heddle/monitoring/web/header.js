// What surrounds every tab: the application's name and status, the tabs, and why the page is behind.

const HINDRANCES = {
  paused: 'Paused while text is selected.',
  stale: 'The driver is not answering.',
  disconnected: 'The driver has gone without a last word, or cannot be reached.',
};

/** A hindrance takes the place of the application's status, which may have changed since. */
function drawHeader(state, hindrance, heardAt) {
  document.title = `${state.name} · Heddle`;
  document.body.classList.toggle('behind', Boolean(hindrance));
  patch(document.getElementById('identity'), [
    element('h1', '', wrapped(state.name), pill(hindrance ?? state.status)), faint(`${state.id} · ${state.mode}`)]);
  patch(document.getElementById('tabs'), [...VIEWS.keys()].filter(name => name !== 'queries' || state.queryCount > 0).map(tabLink));
  patch(document.getElementById('behind'), hindrance
    ? [element('span', '', `${HINDRANCES[hindrance]} The page shows how things stood at ${heardAt.toLocaleTimeString()}.`)]
    : []);
}

function tabLink(name) {
  const anchor = link(address({ tab: name }), name[0].toUpperCase() + name.slice(1));
  if (name === chosenTab()) anchor.ariaCurrent = 'page';
  return keyed(name, anchor);
}
