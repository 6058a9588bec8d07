// The flame graph: callers above, what they call below, as wide as its share of the time.

const FRAME_HEIGHT = 23;
const NARROWEST_FRAME = 0.001;

const FLAME_VIEWS = [
  {
    id: 'work',
    label: 'Work',
    about: 'Where threads were working.',
    none: 'No working thread was sampled. The run was too short, or its threads only waited.',
  },
  {
    id: 'waiting',
    label: 'Waiting',
    about: 'Where threads were waiting, by kind of wait.',
    none: 'No waiting thread was sampled.',
  },
  {
    id: 'blame',
    label: 'Blame',
    about: 'What made other threads wait or stand idle.',
    none: 'No thread kept another waiting at a lock or a barrier.',
  },
];

/** Returns the hue of the timeline's colour for a first-level heading. */
function hueOf(view, heading) {
  const hues = {WORKING: 162, LOCK: 4, BARRIER: 37, JOIN: 222, SIGNAL: 262, SLEEP_OR_IO: 197};
  if (view.id === 'work') return hues.WORKING;
  if (view.id === 'waiting') return hues[report.activities.find(each => each.label === heading)?.id];
  return heading.startsWith('held') ? hues.LOCK : heading.startsWith('came') ? hues.BARRIER : hues.JOIN;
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

function drawFrames(area, view, root, focus, query, zoomTo) {
  const x = d3.scaleLinear([focus.x0, focus.x1], [0, 1]).clamp(true);
  const frames = root.descendants().filter(node => x(node.x1) - x(node.x0) >= NARROWEST_FRAME);
  area.text('').append('div')
    .style('height', `${FRAME_HEIGHT * (1 + d3.max(frames, node => node.depth))}px`)
    .selectAll('button').data(frames).join('button')
    .attr('class', 'frame')
    .attr('tabindex', node => (x(node.x1) - x(node.x0) > 0.05 ? null : -1))
    .classed('dim', node => query && !node.data.name.toLowerCase().includes(query))
    .style('left', node => `${100 * x(node.x0)}%`)
    .style('width', node => `${100 * (x(node.x1) - x(node.x0))}%`)
    .style('top', node => `${FRAME_HEIGHT * node.depth}px`)
    .style('background', node => frameColour(view, node))
    .text(node => {
      if (x(node.x1) - x(node.x0) < 0.025) return '';
      return node.depth ? short(node.data.name) : `all: ${duration(node.data.seconds)} of thread time`;
    })
    .on('click', (_, node) => zoomTo(node))
    .on('pointerleave', hideTip)
    .on('pointermove', (event, node) => showTip(event, tip => {
      tip.append('code').text(node.data.name);
      tip.append('div').text(`${duration(node.data.seconds)}, ${percent(node.value / root.value)} of all`);
    }));
}

function drawFlameGraph() {
  const filled = FLAME_VIEWS.filter(view => report.flames[view.id].children.some(heading => heading.children.length));
  if (!filled.length) {
    dropSection('flame');
    return;
  }
  const card = d3.select('#flame').append('div').attr('class', 'card');
  const toolbar = card.append('div').attr('class', 'toolbar');
  const tabs = toolbar.append('div').attr('class', 'tabs').selectAll('button').data(FLAME_VIEWS)
    .join('button').attr('type', 'button').text(view => view.label);
  const about = toolbar.append('p');
  const search = toolbar.append('input').attr('type', 'search')
    .attr('placeholder', 'Find a method').attr('aria-label', 'Find a method');
  const area = card.append('div').attr('class', 'flames');

  function show(view) {
    const root = layOutFlames(view);
    const source = view.id === 'blame' ? '' : ` Estimated from ${plural(report.stack_samples, 'stack sample')}.`;
    tabs.attr('aria-pressed', each => each === view);
    about.text(root.value ? `${view.about} Wider is longer; click to zoom.${source}` : '');
    search.attr('hidden', root.value ? null : true);
    if (!root.value) {
      area.text('').append('p').attr('class', 'empty').text(view.none);
      return;
    }
    const zoomTo = focus => {
      const draw = () => drawFrames(area, view, root, focus, search.node().value.toLowerCase(), zoomTo);
      search.on('input', draw);
      hideTip();
      draw();
    };
    zoomTo(root);
  }

  tabs.on('click', (_, view) => show(view));
  const blameMatters = report.findings.some(finding => ['hot_lock', 'barrier_imbalance'].includes(finding.kind));
  show(filled.at(blameMatters ? -1 : 0));
}
