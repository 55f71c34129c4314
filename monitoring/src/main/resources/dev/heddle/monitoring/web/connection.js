// Asks the driver for its state, and knows how far the last answer can be trusted.

class Connection {
  static STALE_MILLIS = 3000;
  static TIMEOUT_MILLIS = 30000;
  static RETRY_MILLIS = 3000;

  token = findToken();
  state = null;
  heardAt = null;
  unansweredSince = null;
  lost = false;
  refused = false;

  /** The driver has sent its last state, and is gone. */
  closed = false;

  constructor(onChange) {
    this.onChange = onChange;
    this.awaitEnd();
    this.poll();
  }

  /** 'disconnected', 'stale', or null while the state is current. */
  get trouble() {
    if (this.closed) return null;
    if (this.lost) return 'disconnected';
    return this.unansweredSince !== null && performance.now() - this.unansweredSince > Connection.STALE_MILLIS ? 'stale' : null;
  }

  async poll() {
    while (!this.closed) {
      const began = performance.now();
      if (!document.hidden || !this.state) await this.refresh();
      await Connection.sleep(this.lost || this.refused ? Connection.RETRY_MILLIS : Math.max(1000, Math.min(10000, 10 * (performance.now() - began))));
    }
  }

  async refresh() {
    this.unansweredSince ??= performance.now();
    try {
      const reply = await this.ask('state');
      // Once there has been a state, a refusal comes from another run on the same port.
      this.refused = reply.status === 403 && !this.state;
      if (!this.refused) this.take(await reply.json());
      this.lost = false;
      this.unansweredSince = null;
    } catch (error) {
      this.lost ||= error.name !== 'TimeoutError';
    }
    this.onChange();
  }

  /** The driver holds this request until it ends, or answers null for it to be made again. */
  async awaitEnd() {
    while (!this.closed) {
      try {
        const last = await (await this.ask('end')).json();
        if (last === null) continue;
        this.take(last);
        this.closed = true;
        this.onChange();
      } catch {
        await Connection.sleep(Connection.RETRY_MILLIS);
      }
    }
  }

  take(state) {
    if (this.closed) return;
    this.state = model(state);
    this.heardAt = new Date();
  }

  ask(path) {
    // The token is not in the address, which the proxy would log.
    const headers = { Accept: `application/json; token=${encodeURIComponent(this.token)}` };
    // A browser that might cache the answer would make a second tab's request wait for the first's.
    return fetch(path, { headers, cache: 'no-store', signal: AbortSignal.timeout(Connection.TIMEOUT_MILLIS) });
  }

  static sleep(millis) {
    return new Promise(wake => setTimeout(wake, millis));
  }
}
