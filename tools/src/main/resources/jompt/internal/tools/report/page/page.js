// The page as a whole: the range, the address, and keeping a live page up to date.

const POLL_MILLIS = 2000;
const PATIENCE_MILLIS = 5000;
const THREADS_IN_VIEW_MILLIS = 4000;
const THREADS_OUT_OF_VIEW_MILLIS = 30000;

let isLive = location.protocol.startsWith('http') && location.pathname.endsWith('/');
let lastAnswer = null;
let lastQuestion = 0;

const isInView = node => node.getBoundingClientRect().bottom > 60 && node.getBoundingClientRect().top < innerHeight;

/** Draws everything again, and leaves the reader where they were: the scrolling, and the focus. */
function redraw() {
  const timeline = d3.select('#timeline').node();
  const anchor = scrollY > 0 && (isInView(timeline) ? timeline : d3.selectAll('main > section').nodes().find(isInView));
  const top = anchor && anchor.getBoundingClientRect().top;
  const focused = document.activeElement?.dataset.key;
  const scrolled = new Map(d3.selectAll('[data-scroll]').nodes().map(node => [node.dataset.scroll, [node.scrollLeft, node.scrollTop]]));
  // While it is empty the page must not be shorter, or the browser would scroll.
  d3.select('main').style('min-height', `${d3.select('main').node().offsetHeight}px`);

  hideTip();
  d3.select('#absent').text('');
  [drawFindings, drawBottleneck, drawTimeline, drawFlameGraph, drawThreads, drawPools, drawResources, drawLocks,
    drawTasks, drawBarriers, drawProgram, drawRegions, drawMethods, drawGaps].forEach(draw => draw());

  d3.select('main').style('min-height', null);
  d3.selectAll('[data-scroll]').nodes().forEach(node => node.scrollTo(...(scrolled.get(node.dataset.scroll) ?? [0, 0])));
  if (anchor && !anchor.hidden) scrollBy(0, anchor.getBoundingClientRect().top - top);
  if (focused) d3.selectAll('[data-key]').nodes().find(node => node.dataset.key === focused)?.focus({preventScroll: true});
}

function say(problem) {
  d3.select('#problem').attr('hidden', problem ? null : true).text(problem);
}

function showStatus(state, text) {
  d3.select('#status').attr('hidden', null).attr('class', state).text(text);
}

/** The address has the token, and the range. */
function ask(route, query) {
  return fetch(`${route}?${query}`, {cache: 'no-store', signal: AbortSignal.timeout(PATIENCE_MILLIS)});
}

async function refreshThreads(hasNews) {
  const wait = isInView(d3.select('#threads').node()) ? THREADS_IN_VIEW_MILLIS : THREADS_OUT_OF_VIEW_MILLIS;
  if (!report.shows_data || (listing && !hasNews && Date.parse(report.time) - Date.parse(listing.time) < wait)) return;
  const answer = await ask('threads.json', new URLSearchParams({token: new URLSearchParams(location.search).get('token') ?? ''}));
  if (answer.ok) listing = {...await answer.json(), time: report.time};
}

async function askTheJvm(isChosen) {
  const question = ++lastQuestion;
  // A reader who drags, or has selected some text, must not have it taken away.
  const draw = () => (isChosen || (!isDragging && getSelection().isCollapsed)) && redraw();
  try {
    const answer = await ask('page.json', location.search.slice(1));
    const text = await answer.text();
    if (question !== lastQuestion) return;
    if (answer.status === 404 && lastAnswer === null) {
      // Some other server has a saved copy.
      isLive = false;
      d3.select('#status').attr('hidden', true);
      await showRange();
      return;
    }
    lastAnswer = Date.now();
    showStatus(answer.ok ? 'live' : 'lost', answer.ok ? 'Live' : 'Not updated');
    say(answer.ok ? '' : `The JVM says: ${text.slice(0, 500)}`);
    if (!answer.ok) return;
    const before = report.findings.map(keyOf).join();
    report = JSON.parse(text);
    draw();
    const earlier = listing;
    await refreshThreads(before !== report.findings.map(keyOf).join());
    if (listing !== earlier) draw();
  } catch (unanswered) {
    if (question !== lastQuestion) return;
    showStatus('lost', 'No answer');
    say(`The JVM has stopped answering: it may have ended, or be paused. This is what it last said, at ${moment(report.time)}.`);
  }
}

async function showRange() {
  if (isLive) return askTheJvm(true);
  try {
    report = await savedReportOf(place.range);
    say('');
  } catch (noSuchRange) {
    say(noSuchRange.message);
  }
  return redraw();
}

/** `range` is {from, to} as the address has them, or null for everything. */
function selectRange(range) {
  place.range = range;
  if (!range) place.zoom = null;
  const address = new URL(location);
  for (const end of ['from', 'to']) {
    if (range?.[end]) address.searchParams.set(end, range[end]);
    else address.searchParams.delete(end);
  }
  history.replaceState(null, '', address);
  showRange();
}

async function poll() {
  if (!document.hidden) await askTheJvm(false);
  if (isLive) setTimeout(poll, POLL_MILLIS);
}

function start() {
  const query = new URLSearchParams(location.search);
  const isAsked = query.has('from') || query.has('to');
  if (isAsked) place.range = {from: query.get('from'), to: query.get('to')};
  else if (!embedded.is_whole_run) place.range = {from: embedded.from, to: embedded.to};
  redraw();
  d3.selectAll('input[type=search]').on('input', redraw);
  d3.select('#flame input').on('input.scroll', scrollToMatch);
  addEventListener('resize', redraw);
  if (isLive) {
    showStatus('live', 'Live');
    setTimeout(poll, POLL_MILLIS);
  } else if (isAsked) {
    showRange();
  }
}

start();
