// Who waits for whom, down to the code at which the waiting ends.

function appendChain(parent, bottleneck) {
  const chain = parent.append('ol').attr('class', 'chain').attr('aria-label', 'Who waits for whom');
  for (const link of bottleneck.chain) {
    const item = chain.append('li');
    const box = item.append('div').attr('class', 'box');
    box.append('b').text(named(link.who));
    if (link.site) appendSite(box, link.site);
    const arrow = item.append('div').attr('class', 'arrow');
    arrow.append('span').text(link.share ? `waits ${percent(link.share)} for` : 'waits for');
    arrow.append('span').attr('title', link.waits_for).text(named(link.waits_for));
  }
  const end = chain.append('li').append('div').attr('class', 'box end');
  end.append('b').text(named(bottleneck.who));
  end.append('span').text(` ${bottleneck.doing} in`);
  appendSite(end, bottleneck.site);
}

function appendBottleneck(parent, bottleneck, title) {
  const card = parent.append('article').attr('class', 'card bottleneck');
  const heading = card.append('div').attr('class', 'title');
  heading.append('h3').text(title);
  heading.append('span').attr('class', 'badge').text(`about ${duration(bottleneck.seconds)} of waiting ends here`);
  appendProse(card.append('p').attr('class', 'message'), bottleneck.message);
  appendChain(card, bottleneck);
}

function drawBottleneck() {
  const body = bodyOf('bottleneck');
  const [first, ...others] = report.bottlenecks;
  // A hang matters more than what is merely slow.
  const leads = first && !findingsInRange().some(finding => finding.active && finding.proven);
  d3.select('#answers').classed('bottleneck-last', !leads);
  if (!first) {
    body.append('p').attr('class', 'card no-finding').text(report.bottleneck);
    return;
  }
  appendBottleneck(body, first, 'The bottleneck');
  if (others.length) {
    const fold = appendFold(body, 'more bottlenecks', `${plural(others.length, 'other place')} where waiting ends`);
    others.forEach(other => appendBottleneck(fold, other, short(other.site)));
  }
}
