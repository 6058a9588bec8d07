// Every thread, grouped by stack.

const GROUPS_SHOWN = 12;
const NAMES_SHOWN = 3;
const JDK_FRAME = /^(java|javax|jdk|sun)\./;

/** The latest listing, and when it was made. */
let listing = embedded.threads && {...embedded.threads, time: embedded.time};

function appendGroup(parent, group) {
  const size = group.count ?? group.threads.length;
  const fold = appendFold(parent, `group ${group.threads[0]} ${group.stack.join()}`, '').attr('class', 'group');
  const line = fold.select('summary');
  line.append('b').text(`${count(size)}×`);
  const names = [...new Set(group.threads)];
  const others = names.length > NAMES_SHOWN;
  const who = line.append('span');
  who.append('code').text(names.slice(0, NAMES_SHOWN).join(', ') + (others ? ', …' : ''));
  const frame = group.stack.find(each => !JDK_FRAME.test(each));
  if (frame) appendSite(who.append('span').attr('class', 'callers').text('in '), frame);
  const doing = line.append('span');
  doing.append('span').attr('class', 'badge').text(group.state);
  if (group.waits_for) appendProse(doing, ` for ${group.waits_for}`);
  line.append('span').attr('class', 'muted')
    .text(group.seconds > 0 ? `since ${moment(Date.parse(listing.time) - 1000 * group.seconds)}` : '');
  if (others) fold.append('p').attr('class', 'where').text(names.join(', '));
  appendStack(fold, group.stack.length ? group.stack : ['No stack was read.']);
}

function drawThreads() {
  const card = bodyOf('threads');
  d3.select('#threads input').attr('hidden', listing ? null : true);
  d3.select('#threads .intro').text(listing ? `Grouped by stack, as they were at ${moment(listing.time)}. A range does not change them.` : '');
  if (!listing) {
    card.append('p').attr('class', 'empty').text(report.shows_data ? 'The threads could not be read.' : 'The list of threads needs the token.');
    return;
  }
  const groups = listing.groups.filter(group => matches('threads', ...group.threads, group.state, group.waits_for, ...group.stack));
  const showsAll = place.unfolded.has('all groups');
  (showsAll ? groups : groups.slice(0, GROUPS_SHOWN)).forEach(group => appendGroup(card, group));
  if (!groups.length) card.append('p').attr('class', 'empty').text('No such threads.');
  if (!showsAll && groups.length > GROUPS_SHOWN) {
    appendButton(card, 'all groups', `Show all ${count(groups.length)} groups`, () => {
      place.unfolded.add('all groups');
      redraw();
    }).attr('class', 'more');
  }
  listing.unknown?.forEach(note => card.append('p').attr('class', 'empty').text(note));
}
