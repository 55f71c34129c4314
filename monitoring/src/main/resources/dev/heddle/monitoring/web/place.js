// Where the user was in each entry of the browser's history: offsets, open traces and the focus.
// The browser cannot restore these itself, since a page is drawn only once its state has come.

class Places {
  static KEPT = 50;

  places = new Map();
  entry = null;

  constructor() {
    history.scrollRestoration = 'manual';
    try {
      this.places = new Map(JSON.parse(sessionStorage.getItem('places')));
    } catch {
      // A report in a sandboxed frame has no storage, and so forgets its places on a reload.
      return;
    }
    addEventListener('pagehide', () => {
      this.leave();
      sessionStorage.setItem('places', JSON.stringify([...this.places].slice(-Places.KEPT)));
    });
  }

  /** Call it while the entry that is being left is still drawn. */
  leave() {
    if (this.entry === null) return;
    const focus = Places.nameOf(document.activeElement);
    this.places.delete(this.entry);
    this.places.set(this.entry, {
      top: scrollY,
      lefts: Places.all('.scroll').map(box => box.scrollLeft),
      open: Places.all('details').map(trace => trace.open),
      focus,
      twin: Places.named(focus).indexOf(document.activeElement),
    });
  }

  /** Call it once the present entry is drawn. Returns whether the user has been there before. */
  arrive() {
    this.entry = history.state ?? Math.random();
    history.replaceState(this.entry, '');
    const place = this.places.get(this.entry);
    if (!place) return false;
    Places.all('details').forEach((trace, index) => { trace.open = place.open[index]; });
    Places.all('.scroll').forEach((box, index) => { box.scrollLeft = place.lefts[index]; });
    Places.named(place.focus)[place.twin]?.focus({ preventScroll: true });
    scrollTo(0, place.top);
    return true;
  }

  static all(selector) {
    return [...document.querySelectorAll(selector)];
  }

  static named(name) {
    return Places.all('a, input, summary').filter(control => Places.nameOf(control) === name);
  }

  /** Without the token, since applications behind one proxy share the storage. */
  static nameOf(control) {
    return control.getAttribute('href')?.replace(/token=[^&]*/, '') ?? control.nodeName;
  }
}
