// What is wrong, the worst first.

const FINDINGS_SHOWN = 3;

const TITLES = {
  hot_lock: 'Threads queue up for one lock',
  barrier_imbalance: 'Threads wait for the slowest at a barrier',
  low_parallelism: 'Too much of this parallel code runs in sequence',
  tiny_tasks: 'Tasks are too small to pay for themselves',
  lock_deadlock: 'Threads are deadlocked',
  pool_starvation: 'A pool waits for tasks that it has no thread to run',
  barrier_missing_party: 'A barrier waits for a thread that is not coming',
  abandoned_lock: 'A lock was never released',
  lock_upgrade: 'A reader waits to become a writer',
  class_init_deadlock: 'A class cannot finish initialising',
  join_deadlock: 'Threads or tasks wait for each other to end',
  blocked_workers: 'All of a pool’s threads are blocked',
  unobserved_failure: 'A task failed and nobody noticed',
  periodic_task_died: 'A periodic task has stopped',
  queue_growth: 'Tasks arrive faster than they are run',
  pinned_virtual_thread: 'A virtual thread blocks its carrier',
  leaked_pool: 'A pool was never shut down',
  compensation_storm: 'A pool keeps adding threads',
  lock_order_inversion: 'Locks are taken in an order that can deadlock',
  resource_exhausted: 'Every unit of a resource is taken',
  orphaned_wait: 'Whoever should end a wait is gone',
  event_loop_blocked: 'An event loop is blocked',
  stuck_holder: 'A lock’s holder is stuck',
  spinning_thread: 'A thread spins and cannot stop',
  exit_blocked: 'The JVM cannot exit',
  pool_at_limit: 'A setting holds a pool back',
  serial_code: 'Code that runs alone limits the program',
  one_at_a_time: 'Tasks run one at a time',
  blocking_tasks: 'Tasks block in a pool that is sized for the cores',
  short_of_cores: 'Threads wait for a core',
  gc_bound: 'The collector takes much of the time',
  spin_wait: 'Threads wait in a loop',
};

/** Shows a sentence with its sites set as code, and its times and shares in bold. */
function appendProse(parent, text) {
  const site = /((?<![\w$.])[\w$][\w$.<>/]*\([\w$ .-]+:\d+\))/;
  const figure = /((?<![\w.,-])\d[\d.,]*(?:%| [num]?s\b))/;
  const appendWords = words => words.split(figure)
    .forEach((part, i) => parent.append(i % 2 ? 'b' : 'span').text(i % 2 ? part.replace(' us', ' µs') : part));
  text.split(site).forEach((part, i) => (i % 2 ? appendSite(parent, part) : appendWords(part)));
}

const keyOf = finding => `${finding.kind} ${finding.since}`;
const spanOf = finding => (finding.active ? `since ${moment(finding.since)}` : `${moment(finding.since)} to ${moment(finding.until)}`);

function selectFinding(finding) {
  const margin = 1000;
  const from = Math.max(Date.parse(finding.since) - margin, keptPeriod()[0]);
  selectRange({from: iso(from), to: finding.active ? null : iso(Date.parse(finding.until) + margin)});
}

function findingsInRange() {
  if (report.is_whole_run) return report.findings;
  const endsNow = !report.timeline || Date.parse(report.to) >= keptPeriod()[1] - 1;
  return report.findings.filter(finding => (endsNow || Date.parse(finding.since) <= Date.parse(report.to))
    && (finding.active || Date.parse(finding.until) >= Date.parse(report.from)));
}

function appendFinding(parent, finding, rank) {
  const card = parent.append('article').attr('class', 'card finding')
    .classed('proven', finding.proven)
    .classed('over', !finding.active);
  const what = card.append('div');
  const title = what.append('div').attr('class', 'title');
  title.append('span').attr('class', 'rank').text(rank);
  title.append('h3').text(TITLES[finding.kind] ?? finding.kind.replaceAll('_', ' '));
  [finding.kind, finding.proven && 'proven', !finding.active && 'over now'].filter(Boolean)
    .forEach(badge => title.append('span').attr('class', 'badge').text(badge));
  if (report.timeline && (finding.active || Date.parse(finding.until) > keptPeriod()[0])) {
    appendButton(title, `when ${keyOf(finding)}`, spanOf(finding), () => selectFinding(finding))
      .attr('class', 'badge when').attr('title', 'Show this range');
  } else {
    title.append('span').attr('class', 'badge').text(spanOf(finding));
  }
  appendProse(what.append('p').attr('class', 'message'), finding.message);
  for (const [label, names, append] of [['Code', finding.sites, appendSite], ['Threads', finding.threads, appendName]]) {
    const unmentioned = names.filter(name => !finding.message.includes(name));
    if (unmentioned.length) {
      const line = what.append('p').attr('class', 'where').text(`${label}: `);
      unmentioned.forEach(name => append(line, name));
    }
  }
  if (finding.stacks.length) {
    const fold = appendFold(what, `stacks ${keyOf(finding)}`, plural(finding.stacks.length, 'stack'));
    for (const {threads, stack} of finding.stacks) {
      fold.append('p').attr('class', 'where').text(threads.join(', '));
      appendStack(fold, stack);
    }
  }
  const advice = card.append('div').attr('class', 'advice');
  advice.append('h4').text('What to do');
  appendProse(advice.append('p'), finding.advice);
}

/** Having no finding is not the same as being well, so this says what was not judged. */
function appendNoFinding(body) {
  const note = body.append('p').attr('class', 'card no-finding');
  note.append('b').text('No finding in this time. ');
  const waiting = d3.sum(['LOCK', 'JOIN', 'SIGNAL'], id => secondsIn(report.states, id));
  if (waiting >= report.wall_seconds / 2) {
    note.append('span').text(`Threads did wait ${duration(waiting)} for locks, signals or each other. That may be by design; the list of threads says who waits for what. `);
  }
  if (report.regions.length && !report.every_task_timed) {
    note.append('span').text('Run with mode=profile to learn how far the parallel regions can scale.');
  }
}

function verdictOn(findings) {
  const active = findings.filter(finding => finding.active).length;
  if (active) return `${plural(active, 'problem')} ${active === 1 ? 'needs' : 'need'} a look`;
  if (findings.length) return `${plural(findings.length, 'problem')} came and went`;
  return report.bottlenecks.length ? `The bottleneck is ${short(report.bottlenecks[0].site)}` : 'No problems found';
}

function drawFindings() {
  const body = bodyOf('findings');
  const findings = findingsInRange();
  const program = report.program || 'JVM';
  const active = report.findings.filter(finding => finding.active).length;
  document.title = `${active ? `(${active}) ` : ''}${program} · jompt`;
  d3.select('#run').text([
    program,
    `${duration(report.wall_seconds)}, from ${moment(report.from)} to ${moment(report.to)}`,
    `Java ${report.java_version}`,
    plural(report.cores, 'core'),
    new Date(report.time).toLocaleDateString([], {dateStyle: 'medium'}),
  ].join('  ·  '));
  d3.select('#verdict').text(verdictOn(findings));
  d3.select('#left-out').attr('hidden', report.shows_data ? true : null).text(report.left_out);

  const elsewhere = active - findings.filter(finding => finding.active).length;
  if (elsewhere) {
    appendButton(body.append('p').attr('class', 'notice').text(`${plural(elsewhere, 'problem')} began after this range. `),
      'latest', 'Show all', () => selectRange(null)).attr('class', 'plain');
  }
  if (!findings.length) appendNoFinding(body);
  // Folding a single finding away would save no room.
  const shown = findings.length > FINDINGS_SHOWN + 1 ? FINDINGS_SHOWN : findings.length;
  findings.slice(0, shown).forEach((finding, i) => appendFinding(body, finding, i + 1));
  if (findings.length > shown) {
    const rest = appendFold(body, 'more findings', `${findings.length - shown} more findings`);
    findings.slice(shown).forEach((finding, i) => appendFinding(rest, finding, shown + i + 1));
  }
}
