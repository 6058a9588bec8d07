// How many threads of each pool did what, over time. Dragging over it selects a range.

const LANES_SHOWN = 8;
const LANE_HEIGHT = 40;
const LEAST_DRAG_PIXELS = 4;

let isDragging = false;

const stepTimes = () => report.timeline.times.map(seconds => Date.parse(report.started) + 1000 * seconds);
const keptPeriod = () => d3.extent(stepTimes());

function appendOverall(card) {
  const parts = report.activities
    .map(activity => ({...activity, seconds: secondsIn(report.states, activity.id)}))
    .filter(part => part.seconds > 0);
  const total = d3.sum(parts, part => part.seconds);
  const overall = card.append('div').attr('class', 'overall');
  const split = overall.append('div').attr('class', 'split');
  const legend = overall.append('div').attr('class', 'legend');
  for (const part of parts) {
    split.append('span').style('flex', `${1000 * part.seconds / total} 0 0`).style('background', colourOf(part.id));
    const entry = legend.append('span').attr('title', `${duration(part.seconds)} of thread time`);
    appendSwatch(entry, part.id);
    entry.append('b').text(percent(part.seconds / total));
    entry.append('span').text(` ${part.label}`);
  }
}

function describeMoment(tip, pool, times, step) {
  tip.append('b').text(`${clock(times[step])} to ${clock(times[step + 1])}, mean number of threads`);
  for (const activity of report.activities) {
    const threads = pool.threads[activity.id]?.[step];
    if (threads >= 0.005) {
      const line = tip.append('div');
      appendSwatch(line, activity.id);
      line.append('span').text(`${d3.format(',.2~f')(threads)} ${activity.label}`);
    }
  }
}

/** Adds a row with the selection drawn over it, and returns its parts. `x` is made for the first row. */
function appendRow(chart, height, label) {
  const lane = chart.lanes.append('div').attr('class', 'lane');
  const name = lane.append('div').attr('class', 'name');
  const plot = lane.append('div');
  chart.x ??= d3.scaleTime(chart.period, [0, plot.node().clientWidth]).clamp(true);
  const svg = plot.append('svg').attr('width', '100%').attr('height', height).attr('role', 'img').attr('aria-label', label);
  return {name, svg};
}

function showSelection(chart, from, to) {
  chart.lanes.selectAll('.shade').attr('visibility', null)
    .attr('x', side => (side ? chart.x(to) : 0))
    .attr('width', side => (side ? chart.x.range()[1] - chart.x(to) : chart.x(from)));
}

function makeSelectable(chart, svg) {
  svg.selectAll('.shade').data([0, 1]).join('rect').attr('class', 'shade').attr('height', '100%').attr('visibility', 'hidden');
  let start;
  const span = event => d3.extent([start, event.x].map(at => +chart.x.invert(at)));
  svg.classed('selectable', true).call(d3.drag().container(svg.node())
    .on('start', event => {
      isDragging = true;
      start = event.x;
    })
    .on('drag', event => showSelection(chart, ...span(event)))
    .on('end', event => {
      isDragging = false;
      const [from, to] = span(event);
      if (Math.abs(event.x - start) >= LEAST_DRAG_PIXELS && from < to) selectRange({from: iso(from), to: iso(to)});
      else redraw();
    }));
}

function appendLane(chart, pool) {
  const {times} = chart;
  const steps = d3.range(times.length - 1);
  const layers = d3.stack()
    .keys(report.activities.map(activity => activity.id).filter(id => pool.threads[id]))
    .value((step, id) => pool.threads[id][step])(steps);
  // Threads may come and go between two readings, but a single reading may also overshoot.
  const usual = d3.quantile(layers.at(-1) ?? [], 0.97, point => point[1]) ?? 0;
  const top = Math.max(1, pool.row?.most_threads ?? 0, Math.round(usual));

  const {name, svg} = appendRow(chart, LANE_HEIGHT, `Threads of ${pool.short_name} over time`);
  const isShared = report.timeline.pools.filter(other => other.short_name === pool.short_name).length > 1;
  appendName(name, isShared ? pool.name : pool.short_name).attr('title', pool.name);
  const all = pool.row ? d3.sum(Object.values(pool.row.states)) : 0;
  name.append('span').attr('class', 'muted').text(all ? [
    pool.row.most_threads && `${pool.row.most_threads > 1 ? 'up to ' : ''}${plural(pool.row.most_threads, 'thread')}`,
    `${percent(secondsIn(pool.row.states, 'WORKING') / all)} working`,
  ].filter(Boolean).join(', ') : 'no thread in this range');

  const {x} = chart;
  const y = d3.scaleLinear([0, top], [LANE_HEIGHT, 0]).clamp(true);
  svg.append('rect').attr('width', '100%').attr('height', '100%').attr('fill', 'var(--soft)').attr('opacity', 0.5);
  const area = d3.area().curve(d3.curveStepAfter).x((_, i) => x(times[i])).y0(p => y(p[0])).y1(p => y(p[1]));
  svg.selectAll('path').data(layers).join('path')
    .attr('fill', layer => colourOf(layer.key))
    .attr('d', layer => area([...layer, layer.at(-1)]));
  makeSelectable(chart, svg);
  svg.append('line').attr('class', 'cursor').attr('y2', LANE_HEIGHT).attr('visibility', 'hidden');
  svg.on('pointermove', event => {
    const [at] = d3.pointer(event);
    const step = Math.max(0, Math.min(steps.length - 1, d3.bisectRight(times, +x.invert(at)) - 1));
    chart.lanes.selectAll('.cursor').attr('x1', at).attr('x2', at).attr('visibility', null);
    showTip(event, tip => describeMoment(tip, pool, times, step));
  }).on('pointerleave', () => {
    chart.lanes.selectAll('.cursor').attr('visibility', 'hidden');
    hideTip();
  });
}

/** One row for each kind of finding, with a mark from the start of each to its end. */
function appendFindingMarks(chart) {
  const endOf = finding => (finding.active ? chart.period[1] : Date.parse(finding.until));
  const visible = report.findings.filter(finding => endOf(finding) >= chart.period[0]
    && (!place.zoom || Date.parse(finding.since) <= chart.period[1]));
  for (const [kind, findings] of d3.group(visible, finding => finding.kind)) {
    const {name, svg} = appendRow(chart, 12, `When ${kind} held`);
    name.append('span').attr('class', 'muted').text(kind);
    const left = finding => Math.min(chart.x(Date.parse(finding.since)), chart.x.range()[1] - 6);
    svg.selectAll('rect').data(findings).join('rect').attr('class', 'mark')
      .attr('fill', finding => `var(--${finding.proven ? 'bad' : 'warn'})`).attr('rx', 3).attr('y', 2).attr('height', 8)
      .attr('x', left).attr('width', finding => Math.max(6, chart.x(endOf(finding)) - left(finding)))
      .on('click', (_, finding) => selectFinding(finding))
      .append('title').text(finding => `${kind}, ${spanOf(finding)}`);
  }
}

function appendTimeAxis(chart) {
  const {svg} = appendRow(chart, 20, 'Time of day');
  const room = chart.x.range()[1] / 90;
  const ticks = [1, 2, 4, 8].map(part => chart.x.ticks(room / part)).find(each => each.length <= room) ?? [];
  const format = tick => (ticks.some(each => each % 1000) ? d3.timeFormat('%H:%M:%S.%L')(tick) : clock(tick));
  svg.style('overflow', 'visible').append('g').call(d3.axisBottom(chart.x).tickValues(ticks).tickSize(4).tickFormat(format));
}

function drawRangeButtons() {
  const tabs = d3.select('#ranges').text('');
  const [start, end] = keptPeriod();
  appendButton(tabs, 'whole', 'Everything', () => selectRange(null)).attr('aria-pressed', !place.range);
  for (const [label, from, seconds] of [['Last 15 min', '15m', 900], ['Last 5 min', '5m', 300], ['Last minute', '1m', 60], ['Last 15 s', '15s', 15]]) {
    if (end - start > 1000 * seconds) {
      appendButton(tabs, from, label, () => selectRange({from, to: null})).attr('aria-pressed', place.range?.from === from);
    }
  }
  if (place.range) {
    appendButton(tabs, 'zoom', place.zoom ? 'Zoom out' : 'Zoom in', () => {
      place.zoom = place.zoom ? null : [Date.parse(report.from), place.range.to ? Date.parse(report.to) : Infinity];
      redraw();
    });
  }
}

function drawTimeline() {
  const body = bodyOf('timeline');
  appendOverall(body);
  d3.select('#timeline .toolbar').attr('hidden', report.timeline ? null : true);
  if (!report.timeline) {
    body.append('p').attr('class', 'empty').text('There is no timeline, because the agent runs with history=off.');
    return;
  }
  drawRangeButtons();
  const rows = d3.index(report.pools, pool => pool.name, pool => pool.short_name, pool => pool.is_pool);
  const pools = report.timeline.pools
    .filter(pool => Object.values(pool.threads).some(means => means.some(Boolean)) && matches('timeline', pool.name, pool.short_name))
    .map(pool => ({...pool, row: rows.get(pool.name)?.get(pool.short_name)?.values().next().value}));
  const busiest = d3.sort(pools, pool => -(pool.row ? busySeconds(pool.row) : 0));
  const [start, end] = keptPeriod();
  const period = place.zoom && place.zoom[1] > start ? [Math.max(start, place.zoom[0]), Math.min(end, place.zoom[1])] : [start, end];
  const chart = {lanes: body.append('div').attr('class', 'lanes'), times: stepTimes(), period};
  appendFindingMarks(chart);
  // In order of name, so that the rows of an open page stay where they are.
  d3.sort(place.allLanes ? busiest : busiest.slice(0, LANES_SHOWN), pool => pool.short_name).forEach(pool => appendLane(chart, pool));
  if (!pools.length) chart.lanes.append('p').attr('class', 'muted').text('No such threads.');
  appendTimeAxis(chart);
  if (place.range) showSelection(chart, Date.parse(report.from), Date.parse(report.to));
  if (pools.length > LANES_SHOWN) {
    appendButton(body, 'lanes', place.allLanes ? `Show the busiest ${LANES_SHOWN}` : `Show all ${count(pools.length)}`, () => {
      place.allLanes = !place.allLanes;
      redraw();
    }).attr('class', 'more');
  }
}
