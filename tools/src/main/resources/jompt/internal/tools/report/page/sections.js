// The four tables, and the page as a whole.

const SHARES_SHOWN = 6;

const nameColumn = (title, value) => ({title, value, text: true});
const countColumn = (title, value) => ({title, value, format: count});
const timeColumn = (title, value, more) => ({title, value, format: duration, ...more});

function drawSection(id, none, table) {
  const card = d3.select(`#${id}`).append('div').attr('class', 'card');
  if (report[id].length) {
    appendTable(card, {rows: report[id], ...table});
  } else {
    dropSection(id);
    d3.select('#absent').append('span').text(`${none} `);
  }
  return card;
}

/** Lists the parts of some waiting: [{seconds, site, frames}] or [{seconds, thread}]. */
function appendShares(parent, title, shares, waited, activity) {
  const list = parent.append('div');
  list.append('h4').text(title);
  const whole = Math.max(waited, d3.sum(shares, share => share.seconds));
  const shown = shares.filter((share, i) => i < SHARES_SHOWN && (i === 0 || share.seconds >= whole / 100));
  for (const share of shown) {
    const line = list.append('div').attr('class', 'share').attr('title', duration(share.seconds));
    line.append('b').text(percent(ratio(share.seconds, whole)));
    appendMeter(line.append('span'), ratio(share.seconds, whole), activity);
    const name = line.append('div');
    if (share.site === undefined) {
      name.append('code').text(share.thread);
      continue;
    }
    appendSite(name, share.site);
    share.frames.slice(share.frames.indexOf(share.site) + 1)
      .forEach(caller => appendSite(name.append('span').attr('class', 'callers').text('from '), caller));
  }
  const rest = 1 - ratio(d3.sum(shown, share => share.seconds), whole);
  if (whole > 0 && rest >= 0.02) {
    const line = list.append('div').attr('class', 'share muted');
    line.append('b').text(percent(rest));
    appendMeter(line.append('span'), rest, 'IDLE');
    line.append('span').text('others, or the time it takes a thread to wake');
  }
}

function appendSpeedUp(parent, region) {
  const [width, height, left, bottom] = [260, 150, 30, 32];
  const points = region.speed_up;
  const x = d3.scalePoint(points.map(point => point.cores), [left + 6, width - 12]);
  const y = d3.scaleLinear([0, Math.max(2, d3.max(points, point => point.expected))], [height - bottom, 16]).nice(3);
  parent.append('h4').text('Expected speed-up');
  const svg = parent.append('svg').attr('width', width).attr('height', height).attr('role', 'img')
    .attr('aria-label', points.map(point => `${number(point.expected)} times on ${plural(point.cores, 'core')}`).join(', '));
  svg.append('g').attr('transform', `translate(${left - 8})`)
    .call(d3.axisLeft(y).ticks(3).tickSize(left - 8 - width).tickFormat(value => `${value}×`));
  svg.append('g').attr('transform', `translate(0,${height - bottom})`).call(d3.axisBottom(x).tickSize(3));
  svg.append('text').attr('x', (left + width) / 2).attr('y', height - 2).attr('text-anchor', 'middle').text('cores');
  svg.append('path').attr('fill', 'none').attr('stroke', colourOf('WORKING')).attr('stroke-width', 2)
    .attr('d', d3.line(point => x(point.cores), point => y(point.expected))(points));
  const dots = svg.selectAll('.dot').data(points).join('g')
    .attr('transform', point => `translate(${x(point.cores)},${y(point.expected)})`);
  dots.append('circle').attr('r', 3).attr('fill', colourOf('WORKING'));
  dots.append('text').attr('y', -7).attr('text-anchor', 'middle').style('fill', 'var(--ink)')
    .text(point => d3.format('.2~r')(point.expected));
  if (region.is_stream) {
    parent.append('p').attr('class', 'muted note').text('With these chunks. A larger pool would split the stream further.');
  }
}

function appendRegionDetail(cell, region) {
  if (!region.task_sites) {
    cell.append('p').attr('class', 'muted').text('The tasks of this region were not timed.');
    return;
  }
  const pair = cell.append('div').attr('class', 'pair region');
  const tasks = pair.append('div');
  tasks.append('h4').text('Its tasks');
  appendTable(tasks, {
    rows: region.task_sites,
    sortedBy: 'Work',
    columns: [
      nameColumn('Kind', row => row.label),
      countColumn('Count', row => row.count),
      timeColumn('Median size', row => row.sizes.median_seconds),
      timeColumn('Largest', row => row.sizes.max_seconds),
      timeColumn('Work', row => row.work_seconds),
      timeColumn('On the critical path', row => row.critical_seconds, {hint: 'Their part of the span'}),
      timeColumn('Others idled', row => row.idle_blame_seconds, {hint: 'The idleness of other threads while these ran'}),
      {title: 'Saved if 2× faster', value: row => row.gain_if_twice_as_fast, format: percent},
    ],
  });
  appendSpeedUp(pair.append('div'), region);
}

function drawRegions() {
  const timed = report.every_task_timed;
  const measured = [
    timeColumn('Work', row => row.work_seconds),
    timeColumn('Span', row => row.span_seconds),
    {title: 'Parallelism', value: row => row.parallelism, format: number, hint: 'Work divided by span: the most cores it can use'},
    timeColumn('Blocked', row => row.blocked_seconds, {hint: 'The time its tasks spent in locks, sleep or I/O'}),
    countColumn('Threads', row => row.threads),
    {title: 'Efficiency', value: row => row.efficiency, format: percent, hint: 'The share of its threads’ time spent working'},
  ];
  const card = drawSection('regions', 'No parallel stream, invoke or invokeAll has ended.', {
    sortedBy: 'Elapsed',
    detail: timed && appendRegionDetail,
    columns: [
      nameColumn('Started at', row => row.site),
      countColumn('Runs', row => row.count),
      timeColumn('Elapsed', row => row.wall_seconds, {meter: 'JOIN'}),
      ...(timed ? measured : []),
    ],
  });
  if (report.regions.length && !timed) {
    card.append('p').attr('class', 'empty').text('Run with mode=profile to see work, span and the speed-up to expect.');
  }
}

function drawTasks() {
  const runs = row => row.count - row.cancelled - row.rejected;
  drawSection('tasks', 'No task has ended.', {
    sortedBy: 'Running',
    columns: [
      nameColumn('Submitted at', row => row.site),
      nameColumn('Pool', row => row.pool),
      countColumn('Count', row => row.count),
      countColumn('Failed', row => row.failed),
      timeColumn('Running', row => row.run_seconds, {meter: 'WORKING'}),
      timeColumn('Mean run', row => ratio(row.run_seconds, runs(row))),
      timeColumn('Mean queueing', row => ratio(row.queue_seconds, runs(row))),
    ],
  });
}

function drawLocks() {
  drawSection('locks', 'No thread has had to wait for a lock.', {
    sortedBy: 'Waiting',
    columns: [
      nameColumn('Lock', row => row.name),
      nameColumn('Most to blame', row => row.holders[0]?.site),
      countColumn('Waits', row => (row.sampled ? null : row.contended)),
      timeColumn('Waiting', row => row.wait_seconds, {meter: 'LOCK'}),
      timeColumn('Mean wait', row => (row.sampled ? null : ratio(row.wait_seconds, row.contended))),
    ],
    detail: (cell, lock) => {
      const pair = cell.append('div').attr('class', 'pair');
      appendShares(pair, 'Who held it', lock.holders, lock.wait_seconds, 'LOCK');
      appendShares(pair, 'Who waited', lock.waiters, lock.wait_seconds, 'JOIN');
    },
  });
}

function drawBarriers() {
  drawSection('barriers', 'No threads have met at a barrier.', {
    sortedBy: 'Waiting',
    columns: [
      nameColumn('Barrier', row => row.name),
      nameColumn('Kind', row => (row.kind === 'phaser' ? 'Phaser' : 'CyclicBarrier')),
      countColumn('Phases', row => row.phases),
      timeColumn('Waiting', row => row.wait_seconds, {meter: 'BARRIER'}),
      timeColumn('Per phase', row => ratio(row.wait_seconds, row.phases)),
    ],
    detail: (cell, barrier) => appendShares(cell, 'Who came late', barrier.stragglers, barrier.wait_seconds, 'BARRIER'),
  });
}

function drawGaps() {
  const footer = d3.select('#gaps');
  if (report.inactive_rules.length) {
    footer.append('p').text(`Not watched, because their rules are off: ${report.inactive_rules.join(', ')}.`);
  }
  const dropped = Object.entries(report.dropped).map(([what, times]) => `${what} (${count(times)})`);
  if (dropped.length) {
    footer.append('p').text(`Left out to keep the agent’s memory bounded: ${dropped.join(', ')}.`);
  }
}

drawFindings();
drawTimeline();
drawFlameGraph();
drawRegions();
drawTasks();
drawLocks();
drawBarriers();
drawGaps();
d3.select('#refresh').attr('hidden', location.protocol === 'file:' ? true : null).on('click', () => location.reload());
