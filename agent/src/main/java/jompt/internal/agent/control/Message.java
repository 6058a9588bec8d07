package jompt.internal.agent.control;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import jompt.ompt.findings.Finding;

/** A request or a reply: rows of text cells, each row under a tag. Unknown tags are ignored. */
public final class Message {
  private static final int MAX_LENGTH = 1 << 26;

  private final List<List<String>> rows = new ArrayList<>();

  /** What a row holds. */
  public enum Tag {
    /** The command and its argument. */
    COMMAND,
    /** Why the command could not be carried out. */
    REFUSAL,
    /** Text for the user, or a whole report. */
    TEXT,
    FINDING,
    WAIT,
    GAP,
    SUMMARY,
    POOL,
    LOCK,
    BARRIER,
    THREAD
  }

  /** What the command line can ask for. */
  public enum Command {
    ATTACH,
    DETACH,
    DOCTOR,
    REPORT,
    OVERVIEW,
    STACK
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
          List<Object> cells =
              new ArrayList<>(List.of(finding.kind(), proven, finding.message(), finding.advice()));
          cells.add(finding.threads().size());
          cells.addAll(finding.threads());
          cells.addAll(finding.sites());
          add(Tag.FINDING, cells.toArray());
        }
      }
    }
    return this;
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
    for (List<String> cells : rows(Tag.FINDING)) {
      int firstSite = 5 + Integer.parseInt(cells.get(4));
      findings.add(
          new Finding(
              cells.get(0),
              Boolean.parseBoolean(cells.get(1)),
              true,
              cells.get(2),
              cells.get(3),
              cells.subList(5, firstSite),
              cells.subList(firstSite, cells.size())));
    }
    return findings;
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
