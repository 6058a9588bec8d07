package jompt.internal.agent.control;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import jompt.internal.agent.control.Message.Tag;
import jompt.ompt.findings.Finding;

/**
 * What one frame of {@code top} shows, in words. The command line only sorts and lays it out.
 *
 * @param bottleneck a sentence, then the lines of its picture
 * @param tables of which the last lists the threads
 */
public record Overview(
    String title, List<String> bottleneck, List<Finding> findings, List<Section> tables) {
  private static final int FIRST_CELL = 4;

  /** One table. */
  public record Section(List<String> heading, List<Row> rows) {}

  /**
   * One row, with what it is sorted by.
   *
   * @param threadId 0 unless it is a thread's
   * @param cells of which the first is its name
   */
  public record Row(
      long threadId, double waiting, double activity, double queue, List<String> cells) {}

  /** Returns the table of threads. */
  public Section threads() {
    return tables.get(tables.size() - 1);
  }

  Message toMessage() {
    Message message = new Message().add(Tag.TITLE, title).addEach(Tag.TEXT, bottleneck);
    for (int table = 0; table < tables.size(); table++) {
      message.add(Tag.HEADING, tables.get(table).heading.toArray());
      for (Row row : tables.get(table).rows) {
        message.add(
            Tag.ROW,
            Stream.concat(
                    Stream.of(table, row.threadId, row.waiting, row.activity, row.queue),
                    row.cells.stream())
                .toArray());
      }
    }
    return message.addActive(findings);
  }

  /** Reads the agent's reply. */
  public static Overview from(Message message) {
    List<Section> tables =
        message.rows(Tag.HEADING).stream()
            .map(heading -> new Section(heading, new ArrayList<>()))
            .toList();
    for (List<String> cells : message.rows(Tag.ROW)) {
      tables.get(Integer.parseInt(cells.get(0))).rows.add(rowOf(cells.subList(1, cells.size())));
    }
    return new Overview(
        message.texts(Tag.TITLE).get(0), message.texts(Tag.TEXT), message.findings(), tables);
  }

  private static Row rowOf(List<String> cells) {
    return new Row(
        Long.parseLong(cells.get(0)),
        Double.parseDouble(cells.get(1)),
        Double.parseDouble(cells.get(2)),
        Double.parseDouble(cells.get(3)),
        cells.subList(FIRST_CELL, cells.size()));
  }
}
