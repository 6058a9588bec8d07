// Figures, names and small parts that every section uses. Names reach the page only through text().

const embedded = JSON.parse(document.getElementById('data').textContent);

/** The figures that are on show. They are replaced when the JVM answers, or the range changes. */
let report = embedded;

/** What the reader has chosen, which outlives each redrawing. */
const place = {range: null, zoom: null, allLanes: false, flame: null, focus: [], tables: {}, unfolded: new Set()};

const count = d3.format(',');
const number = d3.format('.3~r');
const percent = share => (share > 0 && share < 0.005 ? '<1%' : d3.format('.0%')(Math.min(1, share)));
const ratio = (part, whole) => (whole > 0 ? part / whole : 0);
const plural = (n, noun) => `${count(n)} ${noun}${n === 1 ? '' : 's'}`;
const colourOf = activity => `var(--${activity})`;

function duration(seconds) {
  if (seconds === 0) return '0 s';
  const units = [[7200, 3600, 'h'], [600, 60, 'min'], [0.9995, 1, 's'], [0.0009995, 1e-3, 'ms'], [1e-6, 1e-6, 'µs']];
  const [, size, unit] = units.find(([from]) => seconds >= from) ?? [0, 1e-9, 'ns'];
  return `${number(seconds / size)} ${unit}`;
}

const clock = time => d3.timeFormat('%H:%M:%S')(new Date(time));
const isToday = time => new Date(time).toDateString() === new Date(report.time).toDateString();
const moment = time => (isToday(time) ? clock(time) : d3.timeFormat('%b %-d, %H:%M:%S')(new Date(time)));

/** Leaves out what says least of some code: com.acme.Index.rebuild(Index.java:42) becomes Index.rebuild:42. */
function short(code) {
  return code.replace(/(^|\s)(?:[a-z_]\w*\.)+(?=[A-Z]|\w+\$)/g, '$1').replace(/\([\w$ .-]+:(\d+)\)/g, ':$1');
}

/** A name is the application's choice, and is shown as it is unless it is a line of code. */
const named = name => (/\([\w$ .-]+:\d+\)$/.test(name) ? short(name) : name);

function appendSite(parent, code) {
  return parent.append('code').attr('title', code).text(short(code));
}

function appendName(parent, name) {
  return parent.append('code').attr('title', name).text(named(name));
}

/** Shows what a person calls a thing, and under it where it came from. */
function appendTitle(parent, name, label) {
  appendName(parent, name);
  if (label !== name) appendName(parent.append('span').attr('class', 'callers'), label);
}

/** Returns the part of a section that is drawn again, emptied. */
function bodyOf(id) {
  d3.selectAll(`#${id}, nav a[href="#${id}"]`).attr('hidden', null);
  return d3.select(`#${id} .body`).text('');
}

/** Returns whether any of some texts has what the reader typed into a section's search box. */
function matches(id, ...texts) {
  const query = d3.select(`#${id} input`).node()?.value.trim().toLowerCase();
  return !query || texts.some(text => text?.toLowerCase().includes(query));
}

/** A `key` lets the control keep the focus when it is drawn again. */
function appendButton(parent, key, label, onClick) {
  return parent.append('button').attr('type', 'button').attr('data-key', key).text(label).on('click', onClick);
}

function appendFold(parent, key, summary) {
  const fold = parent.append('details').property('open', place.unfolded.has(key));
  fold.append('summary').attr('data-key', key).text(summary)
    .on('click', () => place.unfolded[fold.property('open') ? 'delete' : 'add'](key));
  return fold;
}

function appendStack(parent, frames) {
  parent.append('pre').attr('class', 'stack').text(frames.join('\n'));
}

function secondsIn(states, activityId) {
  return d3.sum(report.activities.find(each => each.id === activityId).states, state => states[state]);
}

/** Ranks pools: a thread of its own that sleeps or waits for a signal is not busy, a pool's worker is. */
function busySeconds(pool) {
  const all = d3.sum(Object.values(pool.states));
  return pool.is_pool ? all - secondsIn(pool.states, 'IDLE')
    : d3.sum(['WORKING', 'LOCK', 'BARRIER'], id => secondsIn(pool.states, id));
}

function appendMeter(parent, share, activity) {
  parent.append('span').attr('class', 'meter').append('i')
    .style('width', `${100 * Math.min(1, share)}%`)
    .style('background', colourOf(activity));
}

function appendSwatch(parent, activity) {
  parent.append('span').attr('class', 'swatch').style('background', colourOf(activity));
}

function dropSection(id) {
  d3.selectAll(`#${id}, nav a[href="#${id}"]`).attr('hidden', true);
}

function showTip(event, fill) {
  const tip = d3.select('#tip').attr('hidden', null).text('').call(fill);
  const {offsetWidth, offsetHeight} = tip.node();
  const below = event.clientY + 16 + offsetHeight < innerHeight;
  tip.style('left', `${Math.max(4, Math.min(event.clientX + 14, innerWidth - offsetWidth - 20))}px`)
    .style('top', `${below ? event.clientY + 16 : event.clientY - offsetHeight - 10}px`);
}

function hideTip() {
  d3.select('#tip').attr('hidden', true);
}
