// The columns of the tables. Tabs that show the same fact share its column.

const JOBS_LINKED = 8;

/** Nothing is shown as a dash, and sorted as the least. */
function numberColumn(title, value, format = number) {
  return { title, kind: 'number', value, cell: row => value(row) === undefined ? '–' : format(value(row)) };
}

function textColumn(title, value, cell = value) {
  return { title, value, cell, searched: true };
}

function totalColumn(title, field, format) {
  return { ...numberColumn(title, row => row.totals[field] || undefined, format), sparse: true };
}

function progress(done, running, total, colour) {
  const share = tasks => Math.min(1, tasks / Math.max(1, total));
  return labelled(meter([0, share(done), colour], [share(done), share(done + running), colour, 0.4]), `${number(done)} / ${number(total)}`);
}

function tasksColumn(colour) {
  const cell = row => progress(row.totals.succeeded, row.totals.running, row.tasks, row.status === 'failed' ? 'var(--bad)' : colour(row));
  return { title: 'Tasks', value: row => row.tasks, cell };
}

function startedColumn(state) {
  return numberColumn('Started', row => row.start, start => new Date(state.startedAt + start).toLocaleTimeString());
}

const STATUS_COLUMN = textColumn('Status', row => row.status, row => pill(row.status));
const TIME_COLUMN = numberColumn('Time', row => row.duration, time);

const UNSUCCESSFUL_COLUMNS = [
  totalColumn('Failed tasks', 'failed', failed => element('span', 'pill failed', number(failed))),
  totalColumn('Cancelled tasks', 'cancelled'),
];

const VOLUME_COLUMNS = [
  totalColumn('Input', 'input', bytes),
  totalColumn('Shuffle in', 'shuffleRead', bytes),
  totalColumn('Shuffle out', 'shuffleWrite', bytes),
  totalColumn('Spill', 'spilled', bytes),
  totalColumn('GC', 'gc', time),
];

function queryColumns(state) {
  const jobLinks = ({ jobIds, jobCount }) => jobCount === 0 ? '–' : labelled(jobCount > JOBS_LINKED && faint('…'),
    jobIds.slice(-JOBS_LINKED).map(id => link(address({ tab: 'jobs', job: id }), `${id}`)));
  return [
    textColumn('Query', query => `${query.id} ${query.description}`,
      query => labelled(`${query.id}`, link(address({ tab: 'queries', query: query.id }), wrapped(query.description)))),
    STATUS_COLUMN,
    { title: 'Jobs', cell: jobLinks },
    startedColumn(state),
    TIME_COLUMN,
  ];
}

function jobColumns(state) {
  const groupLink = ({ group }) => group ? link(addressWith({ group }), wrapped(group)) : '–';
  return [
    textColumn('Job', job => `${job.id} ${job.name}`,
      job => labelled(`${job.id}`, link(address({ tab: 'jobs', job: job.id }), wrapped(job.name)))),
    STATUS_COLUMN,
    TIME_COLUMN,
    { ...textColumn('Group', job => job.group ?? '', groupLink), sparse: true },
    tasksColumn(() => 'var(--accent)'),
    ...UNSUCCESSFUL_COLUMNS,
    { title: 'Stages', value: job => job.stages.length, cell: job => wrapped(tally(job.stages)) },
    startedColumn(state),
  ];
}

const BRIEF_STAGE_COLUMNS = [
  textColumn('Stage', stage => `${stage.key} ${stage.name}`,
    stage => labelled(styled(element('i', 'swatch'), { background: stageColour(stage.id) }), stage.key, wrapped(stage.name))),
  STATUS_COLUMN,
  TIME_COLUMN,
  tasksColumn(stage => stageColour(stage.id)),
];

function taskTimes({ id, quantiles, totals }) {
  if (!quantiles || totals.succeeded === 0) return '–';
  const [least, lower, , upper, , most] = quantiles.map(value => value / (quantiles[5] || 1));
  const title = ['min', '25%', 'median', '75%', '95%', 'max'].map((name, index) => `${name} ${time(quantiles[index])}`).join('\n');
  return Object.assign(meter([least, most, stageColour(id), 0.3], [lower - 0.02, upper, stageColour(id)]), { title });
}

function quantileColumn(title, index) {
  return numberColumn(title, stage => stage.totals.succeeded ? stage.quantiles[index] : undefined, time);
}

const STAGE_COLUMNS = [
  ...BRIEF_STAGE_COLUMNS,
  ...UNSUCCESSFUL_COLUMNS,
  { title: 'Task times', cell: taskTimes },
  quantileColumn('Median', 2),
  quantileColumn('95%', 4),
  quantileColumn('Max', 5),
  ...VOLUME_COLUMNS,
];

function executorColumns({ heapLimit }) {
  const heap = ({ heap: used, peakHeap }) => labelled(
    meter([0, peakHeap / heapLimit, 'var(--accent)', 0.3], [0, used / heapLimit, 'var(--accent)']), bytes(used), faint(`peak ${bytes(peakHeap)}`));
  const logs = ({ logs: base }) => /^https?:/.test(base) ? labelled(link(`${base}/stdout`, 'stdout'), link(`${base}/stderr`, 'stderr')) : '–';
  return [
    textColumn('Executor', executor => `${executor.id} ${executor.host}`, executor => labelled(executor.id, faint(executor.host))),
    STATUS_COLUMN,
    { title: 'Heap', value: executor => executor.heap, cell: heap },
    { ...numberColumn('Slots', executor => executor.totals.running), cell: executor => `${executor.totals.running} / ${executor.slots.length}` },
    numberColumn('Succeeded tasks', executor => executor.totals.succeeded),
    ...UNSUCCESSFUL_COLUMNS,
    totalColumn('Busy', 'run', time),
    ...VOLUME_COLUMNS,
    { title: 'Logs', cell: logs },
  ];
}

const CACHED_COLUMNS = [
  textColumn('RDD', dataset => `${dataset.id} ${dataset.name}`, dataset => labelled(`${dataset.id}`, wrapped(dataset.name))),
  textColumn('Made by', dataset => dataset.callSite, dataset => wrapped(dataset.callSite)),
  textColumn('Level', dataset => dataset.level),
  { title: 'Partitions', value: dataset => dataset.partitions, cell: dataset => progress(dataset.cachedPartitions, 0, dataset.partitions, 'var(--good)') },
  numberColumn('Executors', dataset => dataset.executors),
  numberColumn('Evictions', dataset => dataset.evictions || undefined),
  numberColumn('Size', dataset => dataset.bytes, bytes),
];

const SETTING_COLUMNS = [
  { ...textColumn('Key', setting => setting.key), kind: 'text' },
  { ...textColumn('Value', setting => setting.value), kind: 'text' },
];
