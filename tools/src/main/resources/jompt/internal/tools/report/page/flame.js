// The flame graph: callers above, what they call below, as wide as its share of the time.

const FRAME_HEIGHT = 23;
const NARROWEST_FRAME = 0.001;

const FLAME_VIEWS = [
  {
    id: 'work',
    label: 'Work',
    about: 'Where threads were working.',
    none: 'No thread worked in this time.',
  },
  {
    id: 'waiting',
    label: 'Waiting',
    about: 'Where threads were waiting, by kind of wait.',
    none: 'No thread waited in this time.',
  },
  {
    id: 'blame',
    label: 'Blame',
    about: 'What made other threads wait or stand idle.',
    none: 'No waiting has been blamed. A lock’s holder is blamed when it lets go, and a late party when it arrives.',
  },
];

/** Returns the hue of the timeline's colour for a first-level heading. */
function hueOf(view, heading) {
  const hues = {WORKING: 162, LOCK: 4, BARRIER: 37, JOIN: 222, SIGNAL: 262, SLEEP_OR_IO: 197};
  if (view.id === 'work') return hues.WORKING;
  if (view.id === 'waiting') return hues[report.activities.find(each => each.label === heading)?.id];
  return heading.startsWith('took') ? hues.SIGNAL : heading.startsWith('held') ? hues.LOCK : heading.startsWith('came') ? hues.BARRIER : hues.JOIN;
}

function frameColour(view, node) {
  if (node.depth === 0) return '#d9dde4';
  const hue = hueOf(view, node.ancestors().at(-2).data.name);
  const saturation = view.id === 'work' ? 48 : 78;
  if (node.depth === 1) return `hsl(${hue} ${saturation}% 68%)`;
  const shade = [...node.data.name].reduce((hash, c) => (hash * 31 + c.charCodeAt(0)) % 997, 0);
  return `hsl(${hue + shade % 17 - 8} ${saturation}% ${77 + shade % 10}%)`;
}

function layOutFlames(view) {
  const root = d3.hierarchy(report.flames[view.id])
    .sum(frame => Math.max(0, frame.seconds - d3.sum(frame.children, child => child.seconds)));
  return d3.partition()(root);
}

const pathOf = node => node.ancestors().reverse().slice(1).map(each => each.data.name);
const isFound = node => node.depth > 0 && matches('flame', node.data.name);

/** Headings, and the threads that came late to a barrier, are names and not code. */
function frameLabel(node) {
  if (node.depth === 0) return `all: ${duration(node.data.seconds)} of thread time`;
  const isThread = report.shows_data && node.parent.data.name.startsWith('came late');
  return node.depth === 1 || isThread ? named(node.data.name) : short(node.data.name);
}

function zoomTo(node) {
  place.focus = node ? pathOf(node) : [];
  redraw();
}

function drawFrames(area, view, root, focus) {
  const x = d3.scaleLinear([focus.x0, focus.x1], [0, 1]).clamp(true);
  const widthOf = node => x(node.x1) - x(node.x0);
  const isSearching = d3.select('#flame input').property('value').trim() !== '';
  const frames = root.descendants().filter(node => widthOf(node) >= NARROWEST_FRAME || (isSearching && widthOf(node) > 0 && isFound(node)));
  area.append('div')
    .style('height', `${FRAME_HEIGHT * (1 + d3.max(frames, node => node.depth))}px`)
    .selectAll('button').data(frames).join('button')
    .attr('class', 'frame')
    .attr('data-key', node => `frame ${pathOf(node).join(' ')}`)
    .attr('aria-label', node => `${node.data.name}, ${duration(node.data.seconds)}`)
    .attr('tabindex', node => (widthOf(node) > 0.01 || (isSearching && isFound(node)) ? null : -1))
    .classed('dim', node => isSearching && !isFound(node))
    .classed('found', node => isSearching && isFound(node))
    .style('left', node => `${100 * x(node.x0)}%`)
    .style('width', node => `${100 * widthOf(node)}%`)
    .style('top', node => `${FRAME_HEIGHT * node.depth}px`)
    .style('background', node => frameColour(view, node))
    .text(node => (widthOf(node) < 0.025 ? '' : frameLabel(node)))
    .on('click', (_, node) => zoomTo(node))
    .on('keydown', event => event.key === 'Escape' && zoomTo(null))
    .on('pointerleave', hideTip)
    .on('pointermove', (event, node) => showTip(event, tip => {
      tip.append('code').text(node.data.name);
      tip.append('div').text(`${duration(node.data.seconds)}, ${percent(node.value / root.value)} of all`);
    }));
  const found = isSearching ? root.descendants().filter(isFound) : [];
  const outermost = found.filter(node => !node.ancestors().slice(1).some(isFound));
  d3.select('#found').text(isSearching
    ? `${count(found.length)} ${found.length === 1 ? 'match' : 'matches'}, ${percent(d3.sum(outermost, node => node.value) / root.value)} of the time` : '');
}

function scrollToMatch() {
  const first = d3.select('#flame .found').node();
  if (first) d3.select('#flame .flames').node().scrollTop = first.offsetTop - 2 * FRAME_HEIGHT;
}

function drawFlameGraph() {
  const area = bodyOf('flame');
  const blameMatters = report.flames.blame.seconds > 0
    && report.findings.some(finding => ['hot_lock', 'barrier_imbalance'].includes(finding.kind));
  place.flame ??= blameMatters ? 'blame' : 'work';
  const view = FLAME_VIEWS.find(each => each.id === place.flame);
  const tabs = d3.select('#flame .tabs').text('');
  for (const each of FLAME_VIEWS) {
    appendButton(tabs, `flame ${each.id}`, each.label, () => {
      place.flame = each.id;
      zoomTo(null);
    }).attr('aria-pressed', each === view);
  }
  const root = layOutFlames(view);
  const focus = place.focus.reduce((node, name) => node.children?.find(child => child.data.name === name) ?? node, root);
  const source = view.id === 'blame' ? '' : ` The totals are counted, and divided by ${plural(report.stack_samples[view.id], 'stack sample')}.`;
  d3.select('#flame-about').text(root.value ? `${view.about} Wider is longer; click to zoom.${source}` : '');
  d3.select('#reset-zoom').attr('hidden', focus === root ? true : null).on('click', () => zoomTo(null));
  d3.select('#found').text('');
  if (root.value) drawFrames(area, view, root, focus);
  else area.append('p').attr('class', 'empty').text(view.none);
}
