// The parts of a page. Strings only ever become text nodes, so a job's words stay words.

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children.flat().filter(child => child !== null && child !== undefined && child !== false));
  return made;
}

function styled(made, style) {
  Object.assign(made.style, style);
  return made;
}

function faint(text) {
  return element('span', 'faint', text);
}

function clipped(text, className = '') {
  return Object.assign(element('span', `clipped ${className}`, text), { title: text });
}

function link(href, ...children) {
  return Object.assign(element('a', '', ...children), { href });
}

function pill(status) {
  return element('span', `pill ${status}`, status);
}

function labelled(...children) {
  return element('div', 'labelled', ...children);
}

function card(title, note, ...children) {
  return element('section', '', element('h2', '', title, note && element('span', 'faint', note)), ...children);
}

function failureCard(title, text) {
  return element('section', 'failure', element('h2', '', title), element('pre', '', text));
}

function figure(title, value, note) {
  return element('section', '', faint(title), element('b', '', value), faint(note));
}

/** Each part is [from, to, colour, opacity], in fractions of the width. */
function meter(...parts) {
  return element('div', 'meter', parts.filter(([from, to]) => to > from).map(([from, to, background, opacity = 1]) =>
    styled(element('i'), { left: `${100 * from}%`, width: `${100 * (to - from)}%`, background, opacity })));
}

/** A thousand rows would take the browser most of the second between two states. */
const ROWS_AT_FIRST = 100;

/** Each column is [title, row => content, class]. */
function table(columns, rows, whenEmpty) {
  if (rows.length === 0) return faint(whenEmpty);
  const head = element('tr', '', columns.map(([title, , kind]) => element('th', kind === 'number' ? kind : '', title)));
  const shown = route().has('all') ? rows : rows.slice(0, ROWS_AT_FIRST);
  const more = shown.length < rows.length && link(address({ ...Object.fromEntries(route()), all: 1 }), `Show all ${number(rows.length)}`);
  const body = shown.map(row => element('tr', '', columns.map(([, cell, kind]) => element('td', kind, cell(row)))));
  return element('div', 'scroll', element('table', '', element('thead', '', head), element('tbody', '', body)), more && element('div', 'more', more));
}
