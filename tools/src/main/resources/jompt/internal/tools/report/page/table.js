// A table that sorts by any column, and whose rows may open to show more.
//
// A column is {title, value(row), format(value), meter, text, hint}. With `meter`, the name of an
// activity, a bar in its colour compares the rows. With `text`, the value is a name.

const ROWS_SHOWN = 10;

function appendShowAll(parent, total, shown, showAll) {
  if (total > shown) {
    const button = parent.append('button').attr('type', 'button').attr('class', 'more').text(`Show all ${count(total)}`);
    button.on('click', () => {
      button.remove();
      showAll();
    });
  }
}

function appendCell(line, column, row, rows) {
  const cell = line.append('td').classed('text', column.text);
  const value = column.value(row);
  if (value === null || value === undefined) {
    cell.append('span').attr('class', 'muted').text('–');
  } else if (column.text) {
    appendSite(cell, value);
  } else {
    cell.append('span').text(column.format(value, row));
    if (column.meter) appendMeter(cell, ratio(value, d3.max(rows, column.value)), column.meter);
  }
}

/** `rows` come sorted by the column `sortedBy`. `detail(cell, row)` fills an opened row. */
function appendTable(parent, {rows, columns, sortedBy, detail}) {
  const table = parent.append('div').attr('class', 'scroll').append('table');
  const headers = table.append('thead').append('tr').selectAll('th').data(columns).join('th')
    .attr('scope', 'col').attr('title', column => column.hint).classed('text', column => column.text);
  const body = table.append('tbody');
  const opened = new Set(rows.slice(0, 1));
  let sortColumn = columns.find(column => column.title === sortedBy);
  let order = 'descending';
  let shown = ROWS_SHOWN;

  function appendRow(row) {
    const line = body.append('tr');
    columns.forEach(column => appendCell(line, column, row, rows));
    if (!detail) return;
    const more = body.append('tr').attr('class', 'detail');
    const update = () => {
      line.attr('aria-expanded', opened.has(row));
      more.text('').attr('hidden', opened.has(row) ? null : true);
      if (opened.has(row)) detail(more.append('td').attr('colspan', columns.length), row);
    };
    const toggle = () => {
      if (!opened.delete(row)) opened.add(row);
      update();
    };
    line.attr('class', 'opens').attr('tabindex', 0)
      .on('click', toggle)
      .on('keydown', event => event.key === 'Enter' && toggle());
    update();
  }

  function draw() {
    headers.attr('aria-sort', column => (column === sortColumn ? order : null));
    body.text('');
    d3.sort(rows, (a, b) => d3[order](sortColumn.value(a), sortColumn.value(b))).slice(0, shown).forEach(appendRow);
  }

  headers.append('button').attr('type', 'button').text(column => column.title).on('click', (_, column) => {
    const ascending = column === sortColumn ? order === 'descending' : column.text;
    order = ascending ? 'ascending' : 'descending';
    sortColumn = column;
    draw();
  });
  draw();
  appendShowAll(parent, rows.length, shown, () => {
    shown = rows.length;
    draw();
  });
}
