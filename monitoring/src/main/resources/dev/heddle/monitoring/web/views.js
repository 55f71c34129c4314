// One function for each tab, from the state to the page's sections.

const stream = new TaskStream();
const STREAM_NOTE = 'one row a slot · drag to zoom, double-click to reset';
const LATEST_STAGES = 8;

/** Says how the items ended, and whether they are all that there were. */
function listNote(items, total, kept = items.length) {
  return (kept < total ? `the last ${number(kept)} of ${number(total)}: ` : '') + tally(items);
}

function figures(state) {
  const { totals } = state;
  const slots = state.executors.filter(executor => executor.removed === undefined || state.ended).flatMap(executor => executor.slots).length;
  return keyed('figures', element('div', 'figures',
    figure(state.ended ? 'Ran for' : 'Running for', time(state.now), `since ${new Date(state.startedAt).toLocaleTimeString()}`),
    figure('Jobs', number(state.jobCount), jobTally(state)),
    figure('Tasks', number(totals.running + totals.succeeded + totals.failed + totals.cancelled), inWords(totals)),
    figure('Slots in use', percent(state.utilization), `on average; ${count(slots, 'slot')}`),
    figure('Read', bytes(totals.input, '0 B'), `${bytes(totals.output, 'nothing')} written`),
    figure('Shuffled', bytes(totals.shuffleWrite, '0 B'), `${bytes(totals.spilled, 'nothing')} spilled`)));
}

function findings(state) {
  if (state.findings.length === 0) return faint(`No sign of skew, spilling, idle slots or repeated work${state.ended ? '' : ' so far'}.`);
  return state.findings.map(({ title, detail, remedy }) =>
    element('div', 'finding', element('b', '', `${title}. `), detail.replace(/(?<=\d) /g, '\u00a0'), element('div', 'faint', remedy)));
}

function overview(state) {
  const failed = state.jobs.find(job => job.status === 'failed');
  const firstTask = Math.min(state.now, ...state.executors.flatMap(executor => executor.slots.map(spans => spans[0]?.[0] ?? state.now)));
  return [
    figures(state),
    programEnding(state),
    state.wait && notice('wait', state.wait),
    failed && ending(failed, link(address({ tab: 'jobs', job: failed.id }), 'Latest failed job')),
    card('Task stream', STREAM_NOTE, stream.show(state, firstTask === state.now ? 0 : firstTask, state.now)),
    keyed('pair', element('div', 'pair',
      card('Latest stages', link(address({ tab: 'stages' }), 'all stages'), plainTable(BRIEF_STAGE_COLUMNS, state.stages.slice(0, LATEST_STAGES), 'No stage has run yet.')),
      card('Findings', null, findings(state)))),
  ];
}

function queries(state) {
  const chosen = state.queries.find(query => `${query.id}` === route().get('query'));
  if (chosen) return queryDetail(state, chosen);
  return [card('Queries', listNote(state.queries, state.queryCount), table(queryColumns(state), state.queries, 'No query has run.'))];
}

function queryDetail(state, query) {
  const own = state.jobs.filter(job => job.queryId === query.id);
  return [
    ending(query),
    card(labelled(`Query ${query.id}`, pill(query.status)), time(query.duration), element('pre', '', query.description)),
    card('Jobs', listNote(own, query.jobCount), table(jobColumns(state), own, query.jobCount ? 'Its jobs are no longer kept.' : 'It has run no job.')),
    card('Plan', null, query.plan === undefined ? faint('Only the plans of later queries are kept.') : element('div', 'scroll', element('pre', 'plan', query.plan))),
  ];
}

function jobs(state) {
  const chosen = state.jobs.find(job => `${job.id}` === route().get('job'));
  if (chosen) return jobDetail(state, chosen);
  return [card('Jobs', listNote(state.jobs, state.jobCount), table(jobColumns(state), state.jobs, 'No job has been submitted yet.'))];
}

function jobDetail(state, job) {
  const caches = job.stageIds.some(id => state.plan(id).datasets.some(dataset => dataset.cached));
  return [
    ending(job),
    card(labelled(`Job ${job.id}`, pill(job.status)), time(job.duration) + (caches ? ' · ● cached' : ''),
      element('p', 'about', wrapped(job.name),
        job.group && link(address({ tab: 'jobs', group: job.group }), wrapped(`in group ${job.group}`)),
        job.queryId !== undefined && link(address({ tab: 'queries', query: job.queryId }), `in query ${job.queryId}`)),
      stageGraph(state, job)),
    card('Task stream', STREAM_NOTE, stream.show(state, job.start, job.end ?? state.now)),
    card('Stages', tally(job.stages), table(STAGE_COLUMNS, job.stages, 'It has no stage.')),
    ...stageFailures(job.stages),
  ];
}

function stages(state) {
  return [
    card('Stages', listNote(state.stages, state.stageCount, state.runs.length), table(STAGE_COLUMNS, state.stages, 'No stage has run yet.')),
    ...stageFailures(state.stages),
  ];
}

function executors(state) {
  return [
    card('Executors', `${bytes(state.heapLimit)} of heap each`, table(executorColumns(state), state.executors, 'No executor has started yet.')),
    ...executorEndings(state.executors),
  ];
}

function cached(state) {
  return [card('Cached data', 'sizes are estimates', table(CACHED_COLUMNS, state.cached, 'Nothing is cached.'))];
}

function settings(state) {
  return [card('Settings', 'secrets are masked', table(SETTING_COLUMNS, state.settings, 'None.'))];
}

const VIEWS = new Map(Object.entries({ overview, queries, jobs, stages, executors, cached, settings }));

function chosenTab() {
  return VIEWS.has(route().get('tab')) ? route().get('tab') : 'overview';
}
