// One function for each tab, from the state to the page's sections.

const stream = new TaskStream();
const JOBS_LINKED = 8;
const STREAM_NOTE = 'one row a slot · drag to zoom, double-click to reset';

function statusOf(run) {
  if (run.end === undefined) return 'running';
  if (run.failure === undefined) return 'succeeded';
  return /^Job (\d+ )?cancelled/.test(run.failure) ? 'cancelled' : 'failed';
}

function durationOf(state, run) {
  return (run.end ?? state.now) - run.start;
}

function newestFirst(runs) {
  return [...runs].sort((left, right) => (left.end !== undefined) - (right.end !== undefined) || right.id - left.id);
}

function jobName(state, job) {
  return job.description ?? state.plan(job.stageIds.at(-1)).callSite;
}

function keptNote(shown, total) {
  return shown < total && `the last ${number(shown)} of ${number(total)}`;
}

function progress(done, running, total, colour) {
  const share = tasks => Math.min(1, tasks / Math.max(1, total));
  return labelled(meter([0, share(done), colour], [share(done), share(done + running), colour, 0.4]), `${number(done)} / ${number(total)}`);
}

function stageColumns(state) {
  return [
    ['Stage', run => labelled(styled(element('i', 'swatch'), { background: stageColour(run.id) }),
      run.attempt ? `${run.id}.${run.attempt}` : `${run.id}`, clipped(state.plan(run.id).callSite))],
    ['Tasks', run => progress(run.totals.succeeded, run.totals.running, run.tasks, statusOf(run) === 'failed' ? 'var(--bad)' : stageColour(run.id))],
    ['Time', run => time(durationOf(state, run)), 'number'],
  ];
}

const TOTAL_COLUMNS = [
  ['Failed', ({ totals }) => totals.failed ? element('span', 'pill failed', number(totals.failed)) : '–', 'number'],
  ['Input', ({ totals }) => bytes(totals.input), 'number'],
  ['Shuffle in', ({ totals }) => bytes(totals.shuffleRead), 'number'],
  ['Shuffle out', ({ totals }) => bytes(totals.shuffleWrite), 'number'],
  ['Spill', ({ totals }) => bytes(totals.spilled), 'number'],
  ['GC', ({ totals }) => totals.gc ? time(totals.gc) : '–', 'number'],
];

function stageTable(state, runs) {
  const quantile = (title, index) => [title, run => run.totals.succeeded ? time(run.quantiles[index]) : '–', 'number'];
  const spread = run => {
    const [least, lower, , upper, , most] = run.quantiles.map(value => value / (run.quantiles[5] || 1));
    const title = ['min', '25%', 'median', '75%', '95%', 'max'].map((name, index) => `${name} ${time(run.quantiles[index])}`).join('\n');
    return Object.assign(meter([least, most, stageColour(run.id), 0.3], [lower - 0.02, upper, stageColour(run.id)]), { title });
  };
  return table([...stageColumns(state), ['Task times', spread], quantile('Median', 2), quantile('95%', 4), quantile('Max', 5), ...TOTAL_COLUMNS],
    newestFirst(runs), 'No stage has run yet.');
}

function overview(state) {
  const { totals } = state;
  const failed = state.jobs.findLast(job => job.explanation);
  const findings = state.findings.map(({ title, detail, remedy }) =>
    element('div', 'finding', element('b', '', `${title}. `), detail.replace(/(?<=\d) /g, '\u00a0'), element('div', 'faint', remedy)));
  const firstTask = Math.min(state.now, ...state.executors.flatMap(executor => executor.slots.map(spans => spans[0]?.[0] ?? state.now)));
  return [
    element('div', 'figures',
      figure(state.ended ? 'Ran for' : 'Running for', time(state.now), `since ${new Date(state.startedAt).toLocaleTimeString()}`),
      figure('Jobs', number(state.jobCount), state.failedJobCount ? `${number(state.failedJobCount)} failed` : count(state.stageCount, 'stage')),
      figure('Tasks done', number(totals.succeeded), `${number(totals.running)} running, ${number(totals.failed)} failed`),
      figure('Slots in use', percent(state.utilization), `on average; ${count(state.executors.reduce((sum, one) => sum + (one.removed === undefined || state.ended ? one.slots.length : 0), 0), 'slot')}`),
      figure('Read', bytes(totals.input, '0 B'), `${bytes(totals.output, 'nothing')} written`),
      figure('Shuffled', bytes(totals.shuffleWrite, '0 B'), `${bytes(totals.spilled, 'nothing')} spilled`)),
    state.wait && element('section', '', element('div', 'finding', state.wait)),
    failed && failureCard(link(address({ tab: 'jobs', job: failed.id }), 'Latest failure'), failed.explanation),
    card('Task stream', STREAM_NOTE, stream.show(state, firstTask === state.now ? 0 : firstTask, state.now)),
    element('div', 'pair',
      card('Latest stages', link(address({ tab: 'stages' }), 'all stages'), table(stageColumns(state), newestFirst(state.stages).slice(0, 8), 'No stage has run yet.')),
      card('Findings', null, findings.length ? findings : faint('No noticeable time was lost to skew, spilling, idle slots or repeated work.'))),
  ];
}

function queries(state, route) {
  const chosen = state.queries.find(query => `${query.id}` === route.get('query'));
  if (chosen) return queryDetail(state, chosen);
  const jobLinks = ({ jobIds, jobCount }) => jobCount === 0 ? '–' : labelled(jobCount > JOBS_LINKED && faint('…'),
    jobIds.slice(-JOBS_LINKED).map(id => link(address({ tab: 'jobs', job: id }), `${id}`)));
  return [card('Queries', keptNote(state.queries.length, state.queryCount), table([
    ['Query', query => labelled(`${query.id}`, link(address({ tab: 'queries', query: query.id }), clipped(query.description)))],
    ['Status', query => pill(statusOf(query))],
    ['Jobs', jobLinks],
    ...timeColumns(state),
  ], newestFirst(state.queries), 'No query has run.'))];
}

function queryDetail(state, query) {
  const own = state.jobs.filter(job => job.queryId === query.id);
  return [
    statusOf(query) === 'failed' && failureCard('Failure', query.failure),
    card(labelled(`Query ${query.id}`, pill(statusOf(query))), time(durationOf(state, query)), element('pre', '', query.description)),
    card('Jobs', keptNote(own.length, query.jobCount), jobTable(state, own, query.jobCount ? 'Its jobs are no longer kept.' : 'It has run no job.')),
    card('Plan', null, query.plan === undefined ? faint('Only the plans of later queries are kept.') : element('div', 'scroll', element('pre', 'plan', query.plan))),
  ];
}

function jobs(state, route) {
  const chosen = state.jobs.find(job => `${job.id}` === route.get('job'));
  if (chosen) return jobDetail(state, chosen);
  return [card('Jobs', keptNote(state.jobs.length, state.jobCount), jobTable(state, state.jobs, 'No job has been submitted yet.'))];
}

function timeColumns(state) {
  return [
    ['Started', run => new Date(state.startedAt + run.start).toLocaleTimeString(), 'number'],
    ['Time', run => time(durationOf(state, run)), 'number'],
  ];
}

function jobTable(state, shown, whenEmpty) {
  const tasks = job => {
    const runs = state.runsOf(job);
    const sum = field => runs.reduce((total, run) => total + field(run), 0);
    const waiting = job.end === undefined ? job.stageIds.filter(id => id > Math.max(-1, ...runs.map(run => run.id))) : [];
    const total = sum(run => run.tasks) + waiting.reduce((all, id) => all + state.plan(id).tasks, 0);
    return progress(sum(run => run.totals.succeeded), sum(run => run.totals.running), total, 'var(--accent)');
  };
  return table([
    ['Job', job => labelled(`${job.id}`, link(address({ tab: 'jobs', job: job.id }), clipped(jobName(state, job))))],
    ['Status', job => pill(statusOf(job))],
    ['Tasks', tasks],
    ['Stages', job => number(job.stageIds.length), 'number'],
    ...timeColumns(state),
  ], newestFirst(shown), whenEmpty);
}

function jobDetail(state, job) {
  const runs = state.runsOf(job);
  const caches = job.stageIds.some(id => state.plan(id).datasets.some(dataset => dataset.cached));
  return [
    job.explanation && failureCard('Failure', job.explanation),
    card(labelled(`Job ${job.id}`, clipped(jobName(state, job)), pill(statusOf(job)),
      job.queryId !== undefined && link(address({ tab: 'queries', query: job.queryId }), `in query ${job.queryId}`)), time(durationOf(state, job)) + (caches ? ' · ● cached' : ''), stageGraph(state, job)),
    card('Task stream', STREAM_NOTE, stream.show(state, job.start, job.end ?? state.now)),
    card('Stages', null, stageTable(state, runs)),
    ...stageFailures(runs),
  ];
}

function stageFailures(runs) {
  return newestFirst(runs).filter(run => run.taskFailure ?? statusOf(run) === 'failed').slice(0, 20)
    .map(run => failureCard(`First failure in stage ${run.id}`, run.taskFailure ?? run.failure));
}

function stages(state) {
  return [card('Stages', keptNote(state.stages.length, state.stageCount), stageTable(state, state.stages)), ...stageFailures(state.stages)];
}

function executors(state) {
  const status = executor => {
    if (executor.removed !== undefined || state.ended) return 'ended';
    return executor.added === undefined ? 'starting' : 'live';
  };
  const heap = ({ heap: used, peakHeap }) => labelled(
    meter([0, peakHeap / state.heapLimit, 'var(--accent)', 0.3], [0, used / state.heapLimit, 'var(--accent)']), bytes(used), faint(`peak ${bytes(peakHeap)}`));
  const logs = ({ logs: base }) => /^https?:/.test(base) ? labelled(link(`${base}/stdout`, 'stdout'), link(`${base}/stderr`, 'stderr')) : '–';
  return [
    card('Executors', `${bytes(state.heapLimit)} of heap each`, table([
      ['Executor', executor => labelled(executor.id, faint(executor.host), pill(status(executor)))],
      ['Heap', heap],
      ['Slots', executor => `${executor.totals.running} / ${executor.slots.length}`, 'number'],
      ['Tasks', executor => number(executor.totals.succeeded), 'number'],
      ['Busy', executor => time(executor.totals.run), 'number'],
      ...TOTAL_COLUMNS,
      ['Logs', logs],
    ], state.executors, 'No executor has started yet.')),
    ...state.executors.filter(executor => executor.failure).slice(-20)
      .map(executor => card(`Why executor ${executor.id} ended`, null, element('pre', '', executor.failure))),
  ];
}

function cached(state) {
  return [card('Cached data', 'sizes are estimates', table([
    ['RDD', dataset => labelled(`${dataset.id}`, clipped(dataset.name))],
    ['Made by', dataset => clipped(dataset.callSite)],
    ['Level', dataset => dataset.level],
    ['Partitions', dataset => progress(dataset.cachedPartitions, 0, dataset.partitions, 'var(--good)')],
    ['Executors', dataset => number(dataset.executors), 'number'],
    ['Evictions', dataset => dataset.evictions ? number(dataset.evictions) : '–', 'number'],
    ['Size', dataset => bytes(dataset.bytes), 'number'],
  ], state.cached, 'Nothing is cached.'))];
}

function settings(state) {
  return [card('Settings', 'secrets are masked', table([['Key', ([key]) => key], ['Value', ([, value]) => value, 'text']], Object.entries(state.settings), 'None.'))];
}

const VIEWS = new Map(Object.entries({ overview, queries, jobs, stages, executors, cached, settings }));
