// The tables.

const SHARES_SHOWN = 6;

const codeColumn = (title, value) => ({title, value, append: (cell, row) => appendSite(cell, value(row))});
const nameColumn = (title, value, label = value) => ({title, value, append: (cell, row) => appendTitle(cell, value(row), label(row))});
const countColumn = (title, value) => ({title, value, format: count});
const timeColumn = (title, value, more) => ({title, value, format: duration, ...more});

/** Shows "3 of 8" with a bar, or just "3" where there is no limit. */
const fullnessColumn = (title, value, limit, meter, hint) => ({
  title, value, meter, hint,
  format: (used, row) => (limit(row) ? `${count(used)} of ${count(limit(row))}` : count(used)),
  share: row => (limit(row) ? value(row) / limit(row) : null),
});

function drawSection(id, none, table, rows = report[id]) {
  const card = bodyOf(id);
  const found = rows.filter(row => matches(id, row.name, row.short_name, row.site, row.pool_name));
  if (found.length) {
    appendTable(card, {id, key: row => identityOf(row), rows: found, ...table});
  } else if (rows.length) {
    card.append('p').attr('class', 'empty').text('None has that name.');
  } else {
    dropSection(id);
    d3.select('#absent').append('span').text(`${none} `);
  }
  return card;
}

/** Whether the figures of this moment belong to the range. */
const endsNow = rows => rows.some(row => (row.busy ?? row.waiting ?? null) !== null);

function drawPools() {
  const pools = report.pools.filter(pool => pool.is_pool);
  const present = [
    fullnessColumn('Busy now', row => row.busy, row => row.max_size, 'WORKING', 'Workers inside a task, and the most that the pool may have'),
    fullnessColumn('Queued now', row => row.queued, row => row.queue_capacity, 'LOCK'),
  ];
  drawSection('pools', 'No pool that jompt knows had a worker.', {
    sortedBy: 'Mean busy',
    columns: [
      nameColumn('Pool', row => row.short_name, row => row.name),
      {title: 'Mean busy', value: row => ratio(busySeconds(row), report.wall_seconds), format: mean => (mean > 0 && mean < 0.005 ? '<0.01' : d3.format(',.2~f')(mean)), hint: 'How many workers were inside a task, on average'},
      ...(endsNow(pools) ? present : []),
      fullnessColumn('Most busy', row => row.most_busy, row => row.max_size, 'WORKING', 'At any one reading'),
      fullnessColumn('Most queued', row => row.most_queued, row => row.queue_capacity, 'LOCK', 'At any one reading'),
      countColumn('Submitted', row => row.submitted),
    ],
  }, pools);
}

function drawResources() {
  const present = [
    fullnessColumn('In use now', row => row.in_use, row => row.capacity, 'SIGNAL'),
    countColumn('Waiters now', row => row.waiting),
  ];
  drawSection('resources', 'No semaphore or pool of connections that jompt knows was used.', {
    sortedBy: 'Waiting',
    columns: [
      nameColumn('Resource', row => row.name, row => row.label),
      nameColumn('Kind', row => row.kind),
      ...(endsNow(report.resources) ? present : []),
      fullnessColumn('Most in use', row => row.most_in_use, row => row.capacity, 'SIGNAL', 'At any one reading'),
      timeColumn('Waiting', row => row.wait_seconds, {meter: 'LOCK'}),
    ],
    detail: (cell, resource) => {
      const pair = cell.append('div').attr('class', 'pair');
      appendShares(pair, 'Who had a unit meanwhile', resource.holders, resource.wait_seconds, 'SIGNAL');
      appendShares(pair, 'Who waited', resource.waiters, resource.wait_seconds, 'JOIN');
    },
  });
}

/** Lists the parts of so many seconds: [{seconds, site, frames}] or [{seconds, thread}]. */
function appendShares(parent, title, shares, seconds, activity, others = 'elsewhere, or the time it takes a thread to wake') {
  const list = parent.append('div');
  list.append('h4').text(title);
  if (!shares.length) {
    list.append('p').attr('class', 'muted').text(seconds > 0 ? 'Not known.' : 'No wait has ended.');
    return;
  }
  const whole = Math.max(seconds, d3.sum(shares, share => share.seconds));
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
    share.frames?.filter(frame => frame !== share.site).slice(0, 2)
      .forEach(caller => appendSite(name.append('span').attr('class', 'callers').text('from '), caller));
  }
  const rest = 1 - ratio(d3.sum(shown, share => share.seconds), whole);
  if (whole > 0 && rest >= 0.02) {
    const line = list.append('div').attr('class', 'share muted');
    line.append('b').text(percent(rest));
    appendMeter(line.append('span'), rest, 'IDLE');
    line.append('span').text(others);
  }
}

function appendSpeedUp(parent, region) {
  const [width, height, left, bottom] = [260, 150, 30, 32];
  const points = region.speed_up;
  const x = d3.scalePoint(points.map(point => point.cores), [left + 6, width - 12]);
  const y = d3.scaleLinear([0, Math.max(2, d3.max(points, point => point.expected))], [height - bottom, 16]).nice(3);
  parent.append('h4').text('Speed-up, at most');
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
  parent.append('p').attr('class', 'muted note').text('An upper bound: threads that fight over memory gain less.');
}

function appendRegionDetail(cell, region) {
  if (!region.task_sites) {
    cell.append('p').attr('class', 'muted').text(report.is_whole_run ? 'The tasks of this region were not timed.' : 'Work and span are known only for the whole run.');
    return;
  }
  const pair = cell.append('div').attr('class', 'pair region');
  const tasks = pair.append('div');
  tasks.append('h4').text('Its tasks');
  appendTable(tasks, {
    id: `tasks of ${region.site}`,
    key: row => row.label,
    rows: region.task_sites,
    sortedBy: 'Work',
    columns: [
      codeColumn('Kind', row => row.label),
      countColumn('Count', row => row.count),
      timeColumn('Median size', row => row.sizes.median_seconds),
      timeColumn('Largest', row => row.sizes.max_seconds),
      timeColumn('Work', row => row.work_seconds),
      timeColumn('On the critical path', row => row.critical_seconds, {hint: 'Their part of the longest chain that was measured'}),
      timeColumn('Others idled', row => row.idle_blame_seconds, {hint: 'The idleness of other threads while these ran'}),
      {title: 'Saved if 2× faster', hint: 'As a share of the whole run', value: row => row.gain_if_twice_as_fast, format: percent},
    ],
  });
  appendSpeedUp(pair.append('div'), region);
}

const LIMITED_BY = {dependences: 'steps that need each other', lock: 'time under one lock', spinning: 'threads that spin'};

function drawProgram() {
  const time = report.thread_time;
  const program = report.whole_program?.work_seconds ? report.whole_program : null;
  const card = bodyOf('program');
  if (!program && !time?.running_seconds) dropSection('program');
  if (time?.running_seconds) {
    const parts = [
      ['running', time.running_seconds], ['spinning', time.spinning_seconds], ['waiting for a core', time.core_wait_seconds],
      ['paused by the collector', time.paused_seconds], ['blocked in native code', time.blocked_in_native_seconds],
    ];
    const all = d3.sum(parts, ([, seconds]) => seconds);
    const shares = parts.filter(([, seconds]) => seconds >= all / 100).map(([label, seconds]) => `${percent(ratio(seconds, all))} ${label}`);
    appendProse(card.append('p').attr('class', 'figures message'), `Of ${duration(all)} that looked like work: ${shares.join(', ')}.`);
  }
  if (!program) return;
  appendProse(card.append('p').attr('class', 'figures message'), `Its work is ${duration(program.work_seconds)} and its span ${
    duration(program.span_seconds)}, so it can use at most ${number(program.parallelism)} cores. The limit is ${LIMITED_BY[program.limited_by]}.`);
  const pair = card.append('div').attr('class', 'pair region figures');
  appendShares(pair, 'On the critical path', program.serial, program.span_seconds, 'WORKING', 'elsewhere, or not sampled');
  appendSpeedUp(pair.append('div'), program);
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
      codeColumn('Started at', row => row.site),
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
  const mean = (seconds, times) => (times ? seconds / times : null);
  drawSection('tasks', 'No task has ended.', {
    sortedBy: 'Running',
    columns: [
      codeColumn('Submitted at', row => row.site),
      nameColumn('Pool', row => row.pool_name),
      countColumn('Ended', row => row.count),
      countColumn('Failed', row => row.failed),
      timeColumn('Running', row => (row.runs ? row.run_seconds : null), {meter: 'WORKING', hint: 'Of the runs that have ended'}),
      timeColumn('Mean run', row => mean(row.run_seconds, row.runs)),
      timeColumn('Mean queueing', row => mean(row.queue_seconds, row.started)),
    ],
  });
}

function drawLocks() {
  const waiting = secondsIn(report.states, 'LOCK');
  const none = waiting ? `Threads waited ${duration(waiting)} for locks, in waits that had not ended or were too short to sample.` : 'No thread waited for a lock.';
  drawSection('locks', none, {
    sortedBy: 'Waiting',
    columns: [
      nameColumn('Lock', row => row.short_name, row => row.name),
      codeColumn('Most to blame', row => row.holders[0]?.site),
      ...(endsNow(report.locks) ? [countColumn('Waiters now', row => row.waiting)] : []),
      countColumn('Waits ended', row => (row.sampled ? null : row.contended)),
      timeColumn('Waiting', row => row.wait_seconds, {meter: 'LOCK'}),
      timeColumn('Mean wait', row => (row.sampled || !row.contended ? null : ratio(row.wait_seconds, row.contended))),
    ],
    detail: (cell, lock) => {
      const pair = cell.append('div').attr('class', 'pair');
      appendShares(pair, 'Who held it', lock.holders, lock.wait_seconds, 'LOCK');
      appendShares(pair, 'Who waited', lock.waiters, lock.wait_seconds, 'JOIN');
    },
  });
}

function drawBarriers() {
  drawSection('barriers', secondsIn(report.states, 'BARRIER') ? 'Threads waited at a barrier that did not open.' : 'No thread waited at a barrier.', {
    sortedBy: 'Waiting',
    columns: [
      nameColumn('Barrier', row => row.short_name, row => row.name),
      nameColumn('Kind', row => (row.kind === 'phaser' ? 'Phaser' : 'CyclicBarrier')),
      countColumn('Phases', row => row.phases),
      timeColumn('Waiting', row => row.wait_seconds, {meter: 'BARRIER'}),
      timeColumn('Per phase', row => ratio(row.wait_seconds, row.phases)),
    ],
    detail: (cell, barrier) => {
      const pair = cell.append('div').attr('class', 'pair');
      if (report.shows_data) appendShares(pair, 'Who came late', barrier.stragglers, barrier.wait_seconds, 'BARRIER');
      appendShares(pair, 'Where they arrived', barrier.late_sites, barrier.wait_seconds, 'BARRIER');
    },
  });
}

function drawMethods() {
  drawSection('methods', '', {
    sortedBy: 'Working',
    columns: [
      codeColumn('Method', row => row.method),
      codeColumn('Mostly inside', row => (row.leaves[0]?.seconds >= row.seconds / 5 ? row.leaves[0].method : null)),
      timeColumn('Working', row => row.seconds, {meter: 'WORKING'}),
    ],
  }, report.hottest_methods);
}

function drawGaps() {
  const footer = d3.select('#omitted').text('');
  if (report.rows_cut) footer.append('p').text('The tables have only their costliest rows. The JSON report has all.');
  if (report.inactive_rules.length) {
    footer.append('p').text(`Not watched, because their rules are off: ${report.inactive_rules.join(', ')}.`);
  }
  const dropped = Object.entries(report.dropped).map(([what, times]) => `${what} (${count(times)})`);
  if (dropped.length) {
    footer.append('p').text(`Left out to keep the agent’s memory bounded: ${dropped.join(', ')}.`);
  }
}
