// Ranges in a saved page, which has no JVM to ask. It carries a small report of each step, and adds them up.

/** The fields that tell one entry of a list from another. */
const NAMING_FIELDS = ['name', 'short_name', 'label', 'kind', 'is_pool', 'sampled', 'site', 'pool', 'pool_name', 'thread', 'method', 'who'];
const LIMITS = ['max_size', 'queue_capacity', 'capacity'];

/** These describe an entry. They come from the step in which it weighed most. */
const DESCRIPTIONS = ['message', 'chain', 'frames', 'doing'];

const iso = time => new Date(time).toISOString();
const identityOf = entry => JSON.stringify(NAMING_FIELDS.map(field => entry[field]));
const weightOf = entry => entry.seconds ?? entry.wait_seconds ?? 0;

let savedSteps;

async function readSteps() {
  const zipped = Uint8Array.from(atob(embedded.steps), character => character.charCodeAt(0));
  return (await new Response(new Blob([zipped]).stream().pipeThrough(new DecompressionStream('gzip'))).json()).steps;
}

/** Adds up the parts of one entry, one from each step that has it. */
function addUp(parts) {
  const heaviest = d3.greatest(parts, weightOf);
  const sum = {};
  for (const field of new Set(parts.flatMap(Object.keys))) {
    const values = parts.map(part => part[field] ?? null).filter(value => value !== null);
    if (!values.length) sum[field] = null;
    else if (DESCRIPTIONS.includes(field)) sum[field] = heaviest[field];
    else if (typeof values[0] === 'number') sum[field] = field.startsWith('most_') || LIMITS.includes(field) ? d3.max(values) : d3.sum(values);
    else if (Array.isArray(values[0])) sum[field] = d3.sort([...d3.group(values.flat(), identityOf).values()].map(addUp), entry => -weightOf(entry));
    else sum[field] = typeof values[0] === 'object' ? addUp(values) : values[0];
  }
  return sum;
}

/** A step without a sample is divided as the other steps of the range are, which is what the JVM would do. */
function divideUnsampled(heading) {
  const sampled = heading.children.filter(child => child.name !== '(not sampled)');
  const seconds = d3.sum(sampled, child => child.seconds);
  const unsampled = d3.sum(heading.children, child => child.seconds) - seconds;
  if (!seconds) return;
  const scale = node => {
    node.seconds *= 1 + unsampled / seconds;
    node.children.forEach(scale);
  };
  sampled.forEach(scale);
  heading.children = sampled;
}

/** Reads an instant, or a duration before the report was made. */
function timeOf(text, otherwise) {
  const ago = /^([\d.]+)(ms|s|m|h|d)$/.exec(text);
  if (ago) return keptPeriod()[1] - ago[1] * {ms: 1, s: 1e3, m: 6e4, h: 36e5, d: 864e5}[ago[2]];
  return text ? Date.parse(text) : otherwise;
}

async function savedReportOf(range) {
  if (range ? range.from === embedded.from && range.to === embedded.to : embedded.is_whole_run) return embedded;
  if (!embedded.steps) throw new Error('This report has no history, so it has no ranges.');
  const steps = await (savedSteps ??= readSteps());
  const [from, to] = [timeOf(range?.from, -Infinity), timeOf(range?.to, Infinity)];
  const touched = from < to ? steps.filter(step => Date.parse(step.to) > from && Date.parse(step.from) < to) : [];
  if (!touched.length) throw new Error(`That is no range of this report, which reaches from ${steps[0].from} to ${steps.at(-1).to}.`);
  const middleOf = step => (Date.parse(step.from) + Date.parse(step.to)) / 2;
  const inside = touched.filter(step => middleOf(step) >= from && middleOf(step) <= to);
  const chosen = inside.length ? inside : touched.slice(0, 1);
  const sum = {...embedded, ...addUp(chosen), to: chosen.at(-1).to, is_whole_run: false, whole_program: null, thread_time: null};
  [...sum.flames.work.children, ...sum.flames.waiting.children].forEach(divideUnsampled);

  // The same rules and words as in Bottlenecks.java.
  const least = Math.max(sum.min_mean_waiters * sum.wall_seconds, sum.min_wait_per_work * secondsIn(sum.states, 'WORKING'));
  const traced = d3.sum(sum.bottlenecks, weightOf);
  sum.bottlenecks = sum.bottlenecks.filter(bottleneck => bottleneck.seconds >= least);
  sum.bottleneck = sum.untraced_seconds >= least && sum.untraced_seconds > traced
    ? `The bottleneck is not known: threads waited about ${duration(sum.untraced_seconds)} for something that jompt could not follow to its end.`
    : 'No bottleneck: the samples show no code that kept other threads or tasks waiting for much of this time.';
  return sum;
}
