// The top of the page: what is wrong, the worst first.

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
};

/** Shows a sentence with its sites set as code, and its times and shares in bold. */
function appendProse(parent, text) {
  const site = /((?<![\w$.])[\w$][\w$.<>/]*\([\w$ .-]+:\d+\))/;
  const figure = /((?<![\w.,-])\d[\d.,]*(?:%| [num]?s\b))/;
  const appendWords = words => words.split(figure)
    .forEach((part, i) => parent.append(i % 2 ? 'b' : 'span').text(i % 2 ? part.replace(' us', ' µs') : part));
  text.split(site).forEach((part, i) => (i % 2 ? appendSite(parent, part) : appendWords(part)));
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
  appendProse(what.append('p').attr('class', 'message'), finding.message);
  for (const [label, names] of [['Code', finding.sites], ['Threads', finding.threads]]) {
    const unmentioned = names.filter(name => !finding.message.includes(name));
    if (unmentioned.length) {
      const line = what.append('p').attr('class', 'where').text(`${label}: `);
      unmentioned.forEach(name => appendSite(line, name));
    }
  }
  const advice = card.append('div').attr('class', 'advice');
  advice.append('h4').text('What to do');
  appendProse(advice.append('p'), finding.advice);
}

function appendAllClear(section) {
  const seen = ['regions', 'tasks', 'locks', 'barriers'].some(table => report[table].length);
  d3.select('#verdict').text(seen ? 'No problems found' : 'Nothing parallel has happened');
  const note = section.append('p').attr('class', 'card all-clear');
  if (!seen) {
    note.text('The report fills as the program runs tasks, or as its threads wait for locks or at barriers.');
    return;
  }
  note.append('b').text('All clear.');
  note.append('span').text(' No lock, barrier or task costs enough time to single it out. ');
  if (report.regions.length && !report.every_task_timed) {
    note.append('span').text('Run with mode=profile to also learn how far the parallel regions can scale.');
  }
}

function drawFindings() {
  const section = d3.select('#findings');
  const program = report.program || 'JVM';
  document.title = `${program} · jompt`;
  d3.select('#run').text([
    program,
    `watched for ${duration(report.wall_seconds)}`,
    `Java ${report.java_version}`,
    plural(report.cores, 'core'),
    new Date(report.time).toLocaleString([], {dateStyle: 'medium', timeStyle: 'short'}),
  ].join('  ·  '));

  const findings = report.findings;
  if (!findings.length) {
    appendAllClear(section);
    return;
  }
  const active = findings.filter(finding => finding.active).length;
  d3.select('#verdict').text(active
    ? `${plural(active, 'problem')} ${active === 1 ? 'needs' : 'need'} a look`
    : `${plural(findings.length, 'problem')} came and went`);
  // Folding a single finding away would save no room.
  const shown = findings.length > FINDINGS_SHOWN + 1 ? FINDINGS_SHOWN : findings.length;
  findings.slice(0, shown).forEach((finding, i) => appendFinding(section, finding, i + 1));
  if (findings.length > shown) {
    const rest = section.append('details');
    rest.append('summary').text(`${findings.length - shown} more findings`);
    findings.slice(shown).forEach((finding, i) => appendFinding(rest, finding, shown + i + 1));
  }
}
