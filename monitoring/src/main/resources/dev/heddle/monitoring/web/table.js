// Tables. The address says how the one on a page is sorted and filtered.
//
// A column has a `title` and a `cell`, which draws a row. It may have a `value`, by which rows are
// sorted, and filtered too if the column is `searched`; and a `kind`, which is its class.
// A `sparse` column is left out while no row has a value there.

/** A thousand rows would take the browser most of the second between two states. */
const ROWS_AT_FIRST = 100;

/** Each row has a `key`. */
function plainTable(columns, rows, whenEmpty, heading = column => element('th', column.kind, column.title)) {
  if (rows.length === 0) return faint(whenEmpty);
  const body = rows.map(row => keyed(row.key, element('tr', '', columns.map(({ cell, kind }) => element('td', kind, cell(row))))));
  return element('div', 'scroll', element('table', '',
    element('thead', '', element('tr', '', columns.map(column => heading(column)))), element('tbody', '', body)));
}

function table(possible, rows, whenEmpty) {
  if (rows.length === 0) return faint(whenEmpty);
  const columns = possible.filter(column => !column.sparse || rows.some(column.value));
  const matching = sorted(columns, filtered(columns, rows));
  const shown = route().has('all') ? matching : matching.slice(0, ROWS_AT_FIRST);
  return element('div', '',
    filterBar(matching.length, rows.length),
    plainTable(columns, shown, 'Nothing matches.', sortingHeading),
    shown.length < matching.length && keyed('more', element('div', 'more', link(addressWith({ all: 1 }), `Show all ${number(matching.length)}`))));
}

/** A row must hold every word of the filter, and be of the chosen group. */
function filtered(columns, rows) {
  const words = (route().get('filter') ?? '').toLowerCase().split(/\s+/);
  const group = route().get('group');
  return rows.filter(row => {
    const text = columns.filter(column => column.searched).map(column => column.value(row)).join(' ').toLowerCase();
    return (group === null || row.group === group) && words.every(word => text.includes(word));
  });
}

/** The title of the column to sort by, which a minus sign precedes for the greatest first. */
function sorting() {
  const given = route().get('sort') ?? '';
  return { title: given.replace(/^-/, ''), descending: given.startsWith('-') };
}

function sorted(columns, rows) {
  const { title, descending } = sorting();
  const value = columns.find(column => column.title === title)?.value;
  if (!value) return rows;
  const compare = (left = -1, right = -1) => typeof left === 'number' ? left - right : NATURAL_ORDER.compare(left, right);
  return rows.toSorted((left, right) => (descending ? -1 : 1) * compare(value(left), value(right)));
}

/** The first click puts the greatest numbers first, and text in the order of the alphabet. */
function sortingHeading({ title, value, kind }) {
  if (!value) return element('th', kind, title);
  const now = sorting();
  const chosen = now.title === title;
  const descending = chosen ? !now.descending : kind === 'number';
  const heading = element('th', kind, link(addressWith({ sort: (descending ? '-' : '') + title }), title));
  if (chosen) heading.ariaSort = now.descending ? 'descending' : 'ascending';
  return heading;
}

function filterBar(matching, total) {
  const group = route().get('group');
  const box = Object.assign(element('input'), { type: 'search', placeholder: 'Filter', ariaLabel: 'Filter', defaultValue: route().get('filter') ?? '' });
  return keyed('filter', element('div', 'filter', box,
    group !== null && link(addressWith({ group: null }), `Group ${group} ✕`),
    matching < total && faint(`${number(matching)} of ${number(total)}`)));
}
