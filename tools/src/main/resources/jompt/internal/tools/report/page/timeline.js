// How many threads of each pool did what, over time.

const LANES_SHOWN = 8;
const LANE_HEIGHT = 46;

function appendOverall(card, pools) {
  const parts = report.activities
    .map(activity => ({...activity, seconds: d3.sum(pools, pool => pool.seconds[activity.id])}))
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

function describeMoment(tip, pool, step) {
  const times = report.timeline.times;
  tip.append('b').text(`${duration(times[step])} to ${duration(times[step + 1])}, mean number of threads`);
  for (const activity of report.activities) {
    const threads = pool.threads[activity.id]?.[step];
    if (threads >= 0.005) {
      const line = tip.append('div');
      appendSwatch(line, activity.id);
      line.append('span').text(`${d3.format(',.2~f')(threads)} ${activity.label}`);
    }
  }
}

function appendLane(lanes, pool, scaleFor) {
  const times = report.timeline.times;
  const steps = d3.range(times.length - 1);
  const layers = d3.stack()
    .keys(report.activities.map(activity => activity.id).filter(id => pool.threads[id]))
    .value((step, id) => pool.threads[id][step])(steps);
  // Threads may come and go between two readings, but a single reading may also overshoot.
  const usual = d3.quantile(layers.at(-1) ?? [], 0.9, point => point[1]) ?? 0;
  const top = Math.max(1, pool.most_threads, Math.round(usual));

  const lane = lanes.append('div').attr('class', 'lane');
  const name = lane.append('div').attr('class', 'name');
  appendSite(name, pool.name);
  const isPool = report.pools.some(each => each.name === pool.name && each.is_pool);
  name.append('span').attr('class', 'muted')
    .text(`${isPool ? `pool of ${count(top)}` : plural(top, 'thread')}, ${percent(ratio(pool.seconds.WORKING, pool.total))} working`);

  const plot = lane.append('div');
  const x = scaleFor(plot);
  const y = d3.scaleLinear([0, top], [LANE_HEIGHT, 0]).clamp(true);
  const svg = plot.append('svg').attr('width', '100%').attr('height', LANE_HEIGHT)
    .attr('role', 'img').attr('aria-label', `Threads of ${pool.name} over time`);
  svg.append('rect').attr('width', '100%').attr('height', '100%').attr('fill', 'var(--soft)').attr('opacity', 0.5);
  const area = d3.area().curve(d3.curveStepAfter).x((_, i) => x(times[i])).y0(p => y(p[0])).y1(p => y(p[1]));
  svg.selectAll('path').data(layers).join('path')
    .attr('fill', layer => colourOf(layer.key))
    .attr('d', layer => area([...layer, layer.at(-1)]));
  svg.append('line').attr('class', 'cursor').attr('y2', LANE_HEIGHT).attr('visibility', 'hidden');
  svg.on('pointermove', event => {
    const [at] = d3.pointer(event);
    const step = Math.max(0, Math.min(steps.length - 1, d3.bisectRight(times, x.invert(at)) - 1));
    lanes.selectAll('.cursor').attr('x1', at).attr('x2', at).attr('visibility', null);
    showTip(event, tip => describeMoment(tip, pool, step));
  }).on('pointerleave', () => {
    lanes.selectAll('.cursor').attr('visibility', 'hidden');
    hideTip();
  });
}

function appendTimeAxis(lanes, scaleFor) {
  const lane = lanes.append('div').attr('class', 'lane');
  lane.append('div');
  const plot = lane.append('div');
  const x = scaleFor(plot);
  plot.append('svg').attr('width', '100%').attr('height', 20).style('overflow', 'visible')
    .append('g').call(d3.axisBottom(x).ticks(x.range()[1] / 110).tickSize(4).tickFormat(duration));
}

function drawTimeline() {
  const times = report.timeline.times;
  const startOf = pool => times.find((_, step) => Object.values(pool.threads).some(means => means[step]));
  const busy = pool => pool.seconds.WORKING + pool.seconds.LOCK + pool.seconds.BARRIER;
  const pools = report.timeline.pools
    .map(pool => ({...pool, total: d3.sum(Object.values(pool.seconds)), start: startOf(pool)}))
    .filter(pool => pool.start !== undefined && pool.total >= times.at(-1) / 1000)
    .sort((a, b) => busy(b) - busy(a));
  if (!pools.length) {
    dropSection('timeline');
    return;
  }
  const card = d3.select('#timeline').append('div').attr('class', 'card');
  appendOverall(card, pools);
  const lanes = card.append('div').attr('class', 'lanes');
  // Nothing happens while the agent starts.
  const period = [d3.min(pools, pool => pool.start), times.at(-1)];
  const scaleFor = plot => d3.scaleLinear(period, [0, plot.node().clientWidth]).clamp(true);
  let shown = LANES_SHOWN;
  const draw = () => {
    lanes.text('');
    d3.sort(pools.slice(0, shown), pool => pool.start, pool => pool.name)
      .forEach(pool => appendLane(lanes, pool, scaleFor));
    appendTimeAxis(lanes, scaleFor);
  };
  draw();
  addEventListener('resize', draw);
  appendShowAll(card, pools.length, shown, () => {
    shown = pools.length;
    draw();
  });
}
