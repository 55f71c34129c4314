// Keeps the page in step with the state and with the address.

const view = document.getElementById('view');
const places = new Places();
const embedded = JSON.parse(document.getElementById('state').textContent);

/** A report is a connection that has closed already. */
const source = embedded ? { state: model(embedded), closed: true, trouble: null } : new Connection(update);

/** What is drawn: a state, when it was heard, and which page of it. */
let shown = null;

/** A redraw would take away what the user is selecting. */
function isPaused() {
  return !getSelection().isCollapsed && !(source.closed && shown.state === source.state);
}

function draw() {
  const sections = VIEWS.get(chosenTab())(source.state).filter(Boolean);
  if (shown?.page === pageName()) patch(view, sections);
  else view.replaceChildren(...sections);
  stream.attach();
  shown = { state: source.state, heardAt: source.heardAt, page: pageName() };
  drawStatus();
}

function drawStatus() {
  drawHeader(shown.state, source.trouble ?? (isPaused() ? 'paused' : null), shown.heardAt);
}

function drawAbsence() {
  if (source.refused) {
    patch(view, [card('This application is private', null,
      'Open the link that spark-submit printed, which ends in a token. In cluster mode, its owner and the users in spark.ui.view.acls can also sign in to YARN.')]);
  } else if (source.trouble) {
    patch(view, [card('The driver is not answering', null, 'The page keeps trying.')]);
  }
}

function update() {
  if (!source.state) {
    drawAbsence();
  } else if (!shown) {
    draw();
    places.arrive();
  } else if (shown.state === source.state || isPaused() || stream.drag || document.querySelector('a:active')) {
    drawStatus();
  } else {
    draw();
  }
}

function navigate() {
  // Another run's link differs only in its fragment, so the browser loads nothing by itself.
  if (!embedded && (route().get('token') ?? source.token) !== source.token) return location.reload();
  if (!shown) return;
  const samePage = shown.page === pageName();
  const focusWasInView = view.contains(document.activeElement);
  places.leave();
  if (!samePage) stream.reset();
  draw();
  if (places.arrive() || samePage) return;
  scrollTo(0, 0);
  if (focusWasInView) view.focus({ preventScroll: true });
}

addEventListener('hashchange', navigate);
document.addEventListener('selectionchange', update);
view.addEventListener('input', ({ target }) => {
  history.replaceState(history.state, '', addressWith({ filter: target.value }));
  draw();
});

update();
// A driver that hangs causes no event.
if (!embedded) setInterval(update, 1000);
