// A table that sorts by any column, and whose rows may open to show more.
//
// A column is {title, value(row), format(value, row), meter, share(row), append(cell, row), hint}. With
// `meter`, the name of an activity, a bar in its colour shows `share`, or else compares the rows. With
// `append`, the value is a name.

const ROWS_SHOWN = 10;

function appendCell(line, column, row, rows) {
  const cell = line.append('td').classed('text', 'append' in column);
  const value = column.value(row);
  if (value === null || value === undefined) {
    cell.append('span').attr('class', 'muted').attr('title', 'None, or not known').text('–');
  } else if (column.append) {
    column.append(cell, row);
  } else {
    cell.append('span').text(column.format(value, row));
    const share = column.share ? column.share(row) : ratio(value, d3.max(rows, column.value));
    if (column.meter && share !== null) appendMeter(cell, share, column.meter);
  }
}

/** `id` names the table and `key(row)` a row, so that the reader's choices stay. `detail(cell, row)` fills an opened row. */
function appendTable(parent, {id, key, rows, columns, sortedBy, detail}) {
  const choice = place.tables[id] ??= {sortedBy, order: 'descending', showsAll: false, opened: null};
  const sortColumn = columns.find(column => column.title === choice.sortedBy) ?? columns[0];
  const sorted = d3.sort(rows, (a, b) => d3[choice.order](sortColumn.value(a) ?? -1, sortColumn.value(b) ?? -1));
  const opened = choice.opened ?? new Set(sorted.slice(0, 1).map(key));
  const table = parent.append('div').attr('class', 'scroll').attr('data-scroll', id).append('table');
  table.append('thead').append('tr').selectAll('th').data(columns).join('th')
    .attr('scope', 'col').attr('title', column => column.hint).classed('text', column => column.append)
    .attr('aria-sort', column => (column === sortColumn ? choice.order : null))
    .each((column, i, headers) => appendButton(d3.select(headers[i]), `${id} ${column.title}`, column.title, () => {
      const ascending = column === sortColumn ? choice.order === 'descending' : column.append;
      Object.assign(choice, {sortedBy: column.title, order: ascending ? 'ascending' : 'descending', opened});
      redraw();
    }));

  const body = table.append('tbody');
  for (const row of choice.showsAll ? sorted : sorted.slice(0, ROWS_SHOWN)) {
    const line = body.append('tr');
    columns.forEach(column => appendCell(line, column, row, rows));
    if (!detail) continue;
    const toggle = () => {
      if (!opened.delete(key(row))) opened.add(key(row));
      choice.opened = opened;
      redraw();
    };
    line.attr('class', 'opens').attr('tabindex', 0).attr('data-key', `${id} ${key(row)}`).attr('aria-expanded', opened.has(key(row)))
      .on('click', toggle)
      .on('keydown', event => event.key === 'Enter' && toggle());
    if (opened.has(key(row))) detail(body.append('tr').attr('class', 'detail').append('td').attr('colspan', columns.length), row);
  }
  if (!choice.showsAll && rows.length > ROWS_SHOWN) {
    appendButton(parent, `${id} all`, `Show all ${count(rows.length)}`, () => {
      choice.showsAll = true;
      redraw();
    }).attr('class', 'more');
  }
}
