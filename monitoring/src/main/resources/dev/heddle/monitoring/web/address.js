// The address's fragment, which holds the token and says what is shown.

function route() {
  return new URLSearchParams(location.hash.slice(1));
}

/** Empty fields are left out. */
function address(fields) {
  const all = Object.entries({ ...fields, token: route().get('token') });
  return `#${new URLSearchParams(all.filter(([, value]) => (value ?? '') !== ''))}`;
}

/** The present address, with some fields changed. */
function addressWith(fields) {
  return address({ ...Object.fromEntries(route()), ...fields });
}

/** Stays the same while a table is sorted, filtered or shown in full. */
function pageName() {
  return ['tab', 'job', 'query'].map(field => route().get(field)).join();
}

/** Remembered, so that YARN's link works too, but not behind the proxy, where applications share storage. */
function findToken() {
  const given = route().get('token');
  if (location.pathname !== '/') return given ?? '';
  if (given) localStorage.setItem('token', given);
  return localStorage.getItem('token') ?? '';
}
