package jompt.internal.agent.control;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import jompt.ompt.findings.Finding;

/** A request or a reply: rows of text cells, each row under a tag. Unknown tags are ignored. */
public final class Message {
  private static final int MAX_LENGTH = 1 << 26;

  private final List<List<String>> rows = new ArrayList<>();

  /** What a row holds. */
  public enum Tag {
    /** The command and its arguments, of which there is at least one. */
    COMMAND,
    /** Why the command could not be carried out. */
    REFUSAL,
    /** Text for the user, or a whole report. */
    TEXT,
    FINDING,
    /** When the finding before it began. */
    SINCE,
    /** A stack of the finding before it. */
    STACK,
    WAIT,
    GAP,
    TITLE,
    HEADING,
    ROW
  }

  /** What the command line can ask for. */
  public enum Command {
    ATTACH,
    DETACH,
    DOCTOR,
    REPORT,
    TOP,
    STACK,
    THREADS,
    REPORT_RANGE
  }

  /** Adds a row. */
  public Message add(Tag tag, Object... cells) {
    List<String> row = new ArrayList<>(List.of(tag.name()));
    Arrays.stream(cells).map(String::valueOf).forEach(row::add);
    rows.add(row);
    return this;
  }

  /** Adds a row of one cell for each text. */
  public Message addEach(Tag tag, List<?> texts) {
    texts.forEach(text -> add(tag, text));
    return this;
  }

  /** Adds the findings that are active, proven ones first. */
  Message addActive(List<Finding> findings) {
    for (boolean proven : List.of(true, false)) {
      for (Finding finding : findings) {
        if (finding.active() && finding.proven() == proven) {
          addTwoLists(
              Tag.FINDING,
              List.of(finding.kind(), proven, finding.message(), finding.advice()),
              finding.threads(),
              finding.sites());
          add(Tag.SINCE, finding.since());
          finding
              .stacks()
              .forEach(stack -> addTwoLists(Tag.STACK, List.of(), stack.threads(), stack.frames()));
        }
      }
    }
    return this;
  }

  /** Adds a row of some cells, the length of the first list, and both lists. */
  private void addTwoLists(Tag tag, List<?> start, List<String> first, List<String> second) {
    add(
        tag,
        Stream.of(start, List.of(first.size()), first, second).flatMap(List::stream).toArray());
  }

  /** Returns the cells of each row under a tag. */
  public List<List<String>> rows(Tag tag) {
    return rows.stream()
        .filter(row -> row.get(0).equals(tag.name()))
        .map(row -> row.subList(1, row.size()))
        .toList();
  }

  /** Returns the first cell of each row under a tag. */
  public List<String> texts(Tag tag) {
    return rows(tag).stream().map(row -> row.get(0)).toList();
  }

  /** Returns the findings that were added. */
  public List<Finding> findings() {
    List<Finding> findings = new ArrayList<>();
    for (List<String> row : rows) {
      int last = findings.size() - 1;
      if (row.get(0).equals(Tag.FINDING.name())) {
        findings.add(
            new Finding(
                row.get(1),
                Boolean.parseBoolean(row.get(2)),
                true,
                row.get(3),
                row.get(4),
                firstList(row, 5),
                secondList(row, 5)));
      } else if (row.get(0).equals(Tag.SINCE.name())) {
        findings.set(last, findings.get(last).during(Instant.parse(row.get(1)), null));
      } else if (row.get(0).equals(Tag.STACK.name())) {
        List<Finding.Stack> stacks = new ArrayList<>(findings.get(last).stacks());
        stacks.add(new Finding.Stack(firstList(row, 1), secondList(row, 1)));
        findings.set(last, findings.get(last).withStacks(stacks));
      }
    }
    return findings;
  }

  private static List<String> firstList(List<String> row, int lengthAt) {
    return row.subList(lengthAt + 1, lengthAt + 1 + Integer.parseInt(row.get(lengthAt)));
  }

  private static List<String> secondList(List<String> row, int lengthAt) {
    return row.subList(lengthAt + 1 + Integer.parseInt(row.get(lengthAt)), row.size());
  }

  /** Sends this message. */
  public void writeTo(DataOutputStream out) throws IOException {
    out.writeInt(rows.size());
    for (List<String> row : rows) {
      out.writeInt(row.size());
      for (String cell : row) {
        byte[] bytes = cell.getBytes(UTF_8);
        out.writeInt(bytes.length);
        out.write(bytes);
      }
    }
    out.flush();
  }

  /** Receives a message. */
  public static Message readFrom(DataInputStream in) throws IOException {
    Message message = new Message();
    for (int rows = readLength(in, 0); rows > 0; rows--) {
      List<String> row = new ArrayList<>();
      for (int cells = readLength(in, 1); cells > 0; cells--) {
        byte[] bytes = new byte[readLength(in, 0)];
        in.readFully(bytes);
        row.add(new String(bytes, UTF_8));
      }
      message.rows.add(row);
    }
    return message;
  }

  private static int readLength(DataInputStream in, int least) throws IOException {
    int length = in.readInt();
    if (length < least || length > MAX_LENGTH) {
      throw new IOException("the other side does not speak jompt's protocol");
    }
    return length;
  }
}
