// The task stream: one row a slot, time across. Dragging zooms in, and a double click out.

class TaskStream {
  static GUTTER = 92;
  static AXIS = 22;
  static TALLEST = 420;

  canvas = element('canvas');
  zoom = null;
  drag = null;

  constructor() {
    this.canvas.ariaLabel = 'Tasks over time, one row a slot';
    this.canvas.onpointerdown = event => {
      this.canvas.setPointerCapture(event.pointerId);
      this.drag = [event.offsetX, event.offsetX];
    };
    this.canvas.onpointermove = event => {
      if (!this.drag) return this.hint(event);
      this.drag[1] = event.offsetX;
      this.draw();
    };
    this.canvas.onpointerup = () => {
      if (this.drag && Math.abs(this.drag[1] - this.drag[0]) > 4) {
        const [from, to] = this.drag.map(x => this.timeAt(x)).sort((left, right) => left - right);
        this.zoom = [from, Math.max(to, from + 10)];
      }
      this.drag = null;
      this.draw();
    };
    this.canvas.onpointercancel = () => { this.drag = null; };
    this.canvas.ondblclick = () => {
      this.zoom = null;
      this.draw();
    };
    this.canvas.onpointerleave = () => { document.getElementById('tip').hidden = true; };
    new ResizeObserver(() => this.draw()).observe(this.canvas);
  }

  show(state, from, to) {
    this.state = state;
    this.whole = [from, Math.max(to, from + 10)];
    this.rows = state.executors
      .filter(executor => executor.added <= to && (executor.removed ?? to) >= from)
      .flatMap(executor => executor.slots.map((spans, slot) => ({ executor, slot, spans })));
    this.rowHeight = Math.min(28, TaskStream.TALLEST / Math.max(1, this.rows.length));
    this.canvas.style.height = `${this.rows.length * this.rowHeight + TaskStream.AXIS}px`;
    if (this.rows.length === 0) return faint('No executor has registered yet.');
    const frame = element('div', 'stream');
    frame.dataset.kept = '';
    return frame;
  }

  /** Puts the canvas in the frame that `show` made, once that is in the page, and draws. */
  attach() {
    const frame = document.querySelector('.stream');
    if (frame && !frame.contains(this.canvas)) frame.append(this.canvas);
    this.draw();
  }

  reset() {
    this.zoom = null;
    document.getElementById('tip').hidden = true;
  }

  get range() {
    return this.zoom ?? this.whole;
  }

  get pixelsPerMilli() {
    return (this.width - TaskStream.GUTTER) / (this.range[1] - this.range[0]);
  }

  timeAt(x) {
    return this.range[0] + Math.max(0, x - TaskStream.GUTTER) / this.pixelsPerMilli;
  }

  xAt(moment) {
    return TaskStream.GUTTER + Math.max(0, moment - this.range[0]) * this.pixelsPerMilli;
  }

  draw() {
    if (!this.canvas.isConnected) return;
    const { clientWidth, clientHeight } = this.canvas;
    this.width = clientWidth;
    this.canvas.width = clientWidth * devicePixelRatio;
    this.canvas.height = clientHeight * devicePixelRatio;
    const pen = this.canvas.getContext('2d');
    const theme = getComputedStyle(this.canvas);
    const colours = Object.fromEntries(['faint', 'line', 'track', 'bad', 'accent'].map(name => [name, theme.getPropertyValue(`--${name}`)]));
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.font = `11px ${theme.fontFamily}`;
    pen.textBaseline = 'middle';
    this.drawAxis(pen, colours, clientHeight - TaskStream.AXIS);
    this.rows.forEach((row, index) => this.drawRow(pen, colours, row, index * this.rowHeight));
    if (this.drag) {
      pen.globalAlpha = 0.2;
      pen.fillStyle = colours.accent;
      pen.fillRect(this.drag[0], 0, this.drag[1] - this.drag[0], clientHeight - TaskStream.AXIS);
    }
  }

  drawAxis(pen, colours, bottom) {
    const least = 90 / this.pixelsPerMilli;
    const unit = [3600000, 60000, 1].find(size => size <= least) ?? 1;
    const magnitude = unit * 10 ** Math.floor(Math.log10(Math.max(1, least / unit)));
    const step = magnitude * [1, 2, 5, 10].find(factor => factor * magnitude >= least);
    for (let moment = Math.ceil(this.range[0] / step) * step; moment < this.range[1]; moment += step) {
      const x = Math.round(this.xAt(moment));
      const label = step < 1000 ? `${moment / 1000} s` : time(moment).replace(/\.0(?= s)| 0 (s|min)$|(?<=^0) ms/, '');
      pen.fillStyle = colours.line;
      pen.fillRect(x, 0, 1, bottom + 16);
      pen.fillStyle = colours.faint;
      if (x + 4 + pen.measureText(label).width < this.width) pen.fillText(label, x + 4, bottom + 12);
    }
  }

  /** Spans that share a pixel are joined, since painting them over each other would look busy. */
  visible(spans) {
    const pixel = 1 / this.pixelsPerMilli;
    const joined = [];
    for (const span of spans) {
      const [start, end, , , tasks, busyMicros, mark] = span;
      if (end < this.range[0] || start > this.range[1]) continue;
      const last = joined.at(-1);
      if (last && !mark && !last[6] && start - last[0] < pixel && end - last[0] < 2 * pixel) {
        last[1] = end;
        last[4] += tasks;
        last[5] += busyMicros;
      } else {
        joined.push([...span]);
      }
    }
    return joined;
  }

  drawRow(pen, colours, { executor, slot, spans }, top) {
    const height = this.rowHeight > 8 ? this.rowHeight - 3 : this.rowHeight;
    pen.fillStyle = colours.faint;
    if (slot === 0 && this.rowHeight * executor.slots.length >= 11) {
      pen.fillText(executor.id === 'driver' ? 'driver' : `executor ${executor.id}`, 0, top + Math.max(6, height / 2));
    }
    const born = this.xAt(executor.added);
    pen.fillStyle = colours.track;
    pen.fillRect(born, top, this.xAt(executor.removed ?? this.state.now) - born, height);
    for (const [start, end, stageId, , tasks, busyMicros, mark] of this.visible(spans)) {
      const left = this.xAt(start);
      const width = this.xAt(end) - left;
      // A span of several tasks is as solid as it was busy.
      const busy = tasks > 1 ? Math.min(1, busyMicros / 1000 / Math.max(1, end - start)) : 1;
      pen.globalAlpha = mark === 2 ? 0.6 : 0.3 + 0.7 * busy;
      pen.fillStyle = mark === 1 ? colours.bad : stageColour(stageId);
      pen.fillRect(left, top, width > 3 ? width - 1 : Math.max(1, width), height);
    }
    pen.globalAlpha = 1;
  }

  hint(event) {
    const tip = document.getElementById('tip');
    const row = this.rows[Math.floor(event.offsetY / this.rowHeight)];
    const moment = this.timeAt(event.offsetX);
    const slack = 1 / this.pixelsPerMilli;
    const span = row?.spans.find(([start, end]) => moment >= start - slack && moment <= end + slack);
    tip.hidden = !span;
    if (!span) return;
    const [, , stageId, partition, tasks, busyMicros, mark] = span;
    tip.textContent = [
      `Stage ${stageId}  ${this.state.plan(stageId).callSite}`,
      `${tasks > 1 ? count(tasks, 'task') : `Partition ${partition}`}, ${time(busyMicros / 1000)}${['', ', failed', this.state.ended ? ', cancelled' : ' so far'][mark]}`,
      `Executor ${row.executor.id} on ${row.executor.host}`,
    ].join('\n');
    styled(tip, { left: `${Math.min(event.clientX + 12, innerWidth - tip.offsetWidth - 8)}px`, top: `${event.clientY + 16}px` });
  }
}
