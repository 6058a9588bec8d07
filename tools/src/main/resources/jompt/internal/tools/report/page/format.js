// Figures, names and small parts that every section uses. Names reach the page only through text().

const report = JSON.parse(document.getElementById('data').textContent);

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

/** Leaves out what says least: com.acme.Index.rebuild(Index.java:42) becomes Index.rebuild:42. */
function short(name) {
  return name.replace(/(^|\s)(?:[a-z_]\w*\.)+(?=[A-Z]|\w+\$)/g, '$1').replace(/\([\w$ .-]+:(\d+)\)/g, ':$1');
}

function appendSite(parent, name) {
  return parent.append('code').attr('title', name).text(short(name));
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
  d3.selectAll(`#${id}, nav a[href="#${id}"]`).remove();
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
