// Numbers and their order, as people read them.

const NUMBERS = new Intl.NumberFormat('en-US');

/** Puts "9 count" before "10 count". */
const NATURAL_ORDER = new Intl.Collator('en', { numeric: true });

function number(value) {
  return NUMBERS.format(value);
}

function count(value, noun) {
  return `${number(value)} ${noun}${value === 1 ? '' : 's'}`;
}

function time(millis) {
  if (millis < 10) return `${+millis.toPrecision(2)} ms`;
  if (millis < 999.5) return `${Math.round(millis)} ms`;
  if (millis < 60000) return `${(millis / 1000).toFixed(1)} s`;
  const minutes = Math.floor(millis / 60000);
  return minutes < 60
    ? `${minutes} min ${Math.floor(millis / 1000) % 60} s`
    : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

function bytes(value, none = '–') {
  if (value === 0) return none;
  const power = Math.floor(Math.log2(value) / 10);
  return `${(value / 1024 ** power).toFixed(power ? 1 : 0)} ${['B', 'KiB', 'MiB', 'GiB', 'TiB', 'PiB', 'EiB'][power]}`;
}

function percent(fraction) {
  return `${Math.round(100 * fraction)}%`;
}

// Red is kept for failures.
const PALETTE = ['#4c6ef5', '#12b886', '#f59f00', '#ae3ec9', '#15aabf', '#82c91e', '#7950f2', '#e8833a', '#339af0', '#e879b9'];

function stageColour(stageId) {
  return PALETTE[stageId % PALETTE.length];
}
