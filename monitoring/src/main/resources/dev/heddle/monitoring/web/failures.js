// What went wrong, and why something ended.

const FAILURES_SHOWN = 20;

const FATES = {
  stopped: 'The context has stopped, and the program had yet to end.',
  killed: 'A signal ended the program.',
  exited: 'The program ended the JVM by itself, as System.exit does. Only its caller knows the exit status.',
};

/** A stack trace less its frames. */
function messagesOf(trace) {
  return trace.split('\n').filter(line => !/^\t+(at |\.\.\.)/.test(line)).join('\n').trimEnd();
}

/** Every line of every message is in view, and the frames are a click away. */
function failureCard(title, trace, gist) {
  const messages = messagesOf(trace);
  return keyed(`failure ${title.textContent ?? title}`, element('section', 'failure',
    element('h2', '', title),
    gist && element('pre', 'gist', gist),
    element('pre', '', messages),
    messages !== trace.trimEnd() && element('details', '', element('summary', '', 'Stack trace'), element('pre', '', trace))));
}

function notice(key, text) {
  return keyed(key, element('section', '', element('div', 'finding', wrapped(text))));
}

function programEnding(state) {
  if (state.failure !== undefined) return failureCard('The program failed', state.failure);
  return state.status in FATES && notice('fate', FATES[state.status]);
}

/** Of a query or a job. */
function ending(item, title = 'Failure') {
  if (item.status === 'cancelled') return notice('cancelled', messagesOf(item.failure));
  return item.status === 'failed' && failureCard(title, item.failure, item.explanation);
}

function stageFailures(stages) {
  return stages.filter(stage => stage.taskFailure ?? stage.status === 'failed').slice(0, FAILURES_SHOWN)
    .map(stage => failureCard(`First failure in stage ${stage.key}`, stage.taskFailure ?? stage.failure));
}

function executorEndings(executors) {
  return executors.filter(executor => executor.failure).slice(-FAILURES_SHOWN)
    .map(executor => card(`Why executor ${executor.id} ended`, null, element('pre', '', executor.failure)));
}
