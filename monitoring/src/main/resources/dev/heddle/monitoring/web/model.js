// The driver's state as the views need it. Every tab takes its words and counts from here.

const NO_TASKS = { succeeded: 0, failed: 0, cancelled: 0, running: 0, run: 0, gc: 0, input: 0, shuffleRead: 0, shuffleWrite: 0, spilled: 0 };
const STATUSES = ['running', 'pending', 'succeeded', 'failed', 'cancelled', 'skipped', 'not run'];

function model(state) {
  const plans = new Map(state.plans.map(plan => [plan.id, plan]));
  const plan = id => plans.get(id) ?? { id, callSite: '', tasks: 0, parentIds: [], datasets: [] };
  const timed = item => ({ ...item, key: item.id, duration: (item.end ?? state.now) - item.start });
  const runs = state.stages.map(run => ({ ...timed(run), key: run.attempt ? `${run.id}.${run.attempt}` : `${run.id}`, name: plan(run.id).callSite }));
  const attempts = new Map();
  for (const run of runs) attempts.set(run.id, [...attempts.get(run.id) ?? [], run]);
  const jobs = state.jobs.map(job => jobModel(timed(job), plan, id => attempts.get(id) ?? []));
  const neverRun = new Map(jobs.flatMap(job => job.stages).filter(stage => !attempts.has(stage.id)).map(stage => [stage.id, stage]));
  return {
    ...state,
    plan,
    queries: newestFirst(state.queries.map(timed)),
    jobs: newestFirst(jobs),
    runs: newestFirst(runs),
    stages: newestFirst([...runs, ...neverRun.values()]),
    executors: state.executors.map(executor => ({ ...executor, key: executor.id, status: executorStatus(state, executor) }))
      .sort((left, right) => left.id - right.id),
    cached: state.cached.map(dataset => ({ ...dataset, key: dataset.id })),
    settings: Object.entries(state.settings).map(([key, value]) => ({ key, value })),
  };
}

/** Its `stages` are the attempts that ran for it, and a row for each stage that did not run. */
function jobModel(job, plan, attemptsOf) {
  const overlaps = run => (run.start >= job.start || (run.end ?? Infinity) > job.start) && run.start <= (job.end ?? Infinity);
  const runsOf = id => attemptsOf(id).filter(overlaps);
  const unneeded = new Map();
  // A stage is skipped if its output was there already, or if what reads it did without.
  const isSkipped = id => {
    if (job.status === 'succeeded') return true;
    if (!unneeded.has(id)) {
      const readers = job.stageIds.filter(other => plan(other).parentIds.includes(id));
      unneeded.set(id, attemptsOf(id).some(run => run.status === 'succeeded' && run.end <= job.start)
        || (readers.length > 0 && readers.every(reader => runsOf(reader).length > 0 || isSkipped(reader))));
    }
    return unneeded.get(id);
  };
  const idle = id => ({
    id, key: `${id}`, name: plan(id).callSite, tasks: plan(id).tasks, totals: NO_TASKS,
    status: isSkipped(id) ? 'skipped' : job.status === 'running' ? 'pending' : 'not run',
  });
  const stages = job.stageIds.flatMap(id => runsOf(id).length > 0 ? runsOf(id) : [idle(id)]);
  const sum = count => stages.reduce((total, stage) => total + count(stage), 0);
  const lastAttempts = new Map(stages.map(stage => [stage.id, stage]));
  // What a stage's attempt left undone is counted with the next attempt.
  const tasksOf = stage => stage === lastAttempts.get(stage.id) ? stage.tasks : stage.totals.succeeded;
  return {
    ...job,
    name: job.description ?? plan(job.stageIds.at(-1)).callSite,
    stages: newestFirst(stages),
    tasks: sum(stage => stage.status === 'skipped' ? 0 : tasksOf(stage)),
    totals: Object.fromEntries(Object.keys(NO_TASKS).map(field => [field, sum(stage => stage.totals[field])])),
  };
}

function executorStatus(state, executor) {
  if (executor.removed !== undefined || state.ended) return 'ended';
  return executor.added === undefined ? 'starting' : 'live';
}

function newestFirst(items) {
  const isOver = item => item.status !== 'running';
  return items.toSorted((left, right) => isOver(left) - isOver(right) || right.id - left.id || right.attempt - left.attempt);
}

/** "2 succeeded, 1 failed", from a count for each status. */
function inWords(counts) {
  return STATUSES.filter(status => counts[status] > 0).map(status => `${number(counts[status])} ${status}`.replaceAll(' ', '\u00a0')).join(', ');
}

function tally(items) {
  return inWords(Object.fromEntries(STATUSES.map(status => [status, items.filter(item => item.status === status).length])));
}

/** Of all the application's jobs, kept or not. */
function jobTally(state) {
  const { jobCount, failedJobCount: failed, cancelledJobCount: cancelled } = state;
  const running = state.jobs.filter(job => job.status === 'running').length;
  return inWords({ running, failed, cancelled, succeeded: jobCount - running - failed - cancelled });
}
