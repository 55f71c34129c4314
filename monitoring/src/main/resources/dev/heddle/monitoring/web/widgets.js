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

/** Text of any length, in full. */
function wrapped(text) {
  return element('span', 'wrapped', text);
}

/** For a box of fixed size. The whole text is in its tip. */
function clipped(text, className = '') {
  return Object.assign(element('span', `clipped ${className}`, text), { title: text });
}

function link(href, ...children) {
  return Object.assign(element('a', '', ...children), { href });
}

function pill(status) {
  return element('span', `pill ${status.replace(' ', '-')}`, status);
}

function labelled(...children) {
  return element('div', 'labelled', ...children);
}

function card(title, note, ...children) {
  const key = typeof title === 'string' ? title : 'subject';
  return keyed(key, element('section', '', element('h2', '', title, note && faint(note)), ...children));
}

function figure(title, value, note) {
  return element('section', '', faint(title), element('b', '', value), faint(note));
}

/** Each part is [from, to, colour, opacity], in fractions of the width. */
function meter(...parts) {
  return element('div', 'meter', parts.filter(([from, to]) => to > from).map(([from, to, background, opacity = 1]) =>
    styled(element('i'), { left: `${100 * from}%`, width: `${100 * (to - from)}%`, background, opacity })));
}
