package jompt.internal.tools.diagnosis.listing;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import jompt.internal.tools.diagnosis.Words;
import jompt.internal.tools.diagnosis.hangs.Sentences;
import jompt.internal.tools.findings.Figures;
import jompt.internal.tools.text.Printable;
import jompt.ompt.findings.ApplicationData;
import jompt.ompt.waits.Need;
import jompt.ompt.waits.ThreadView;
import jompt.ompt.waits.WaitInspector;
import jompt.ompt.waits.WaitKind;
import jompt.ompt.waits.WaitSnapshot;
import jompt.ompt.waits.WaitView;

/**
 * Every thread, grouped by stack. All of it is the application's data.
 *
 * @param groups the groups, the largest first and the idle ones last
 * @param notes what could not be known, as sentences
 */
public record ThreadListing(List<Group> groups, List<String> notes) {
  /**
   * Threads with one stack that wait for the same thing.
   *
   * @param threads their names, which may be fewer than {@code count}
   * @param waitsFor for what and for whom they wait, or empty
   * @param nanos how long the longest of these waits has lasted, or -1 if that is not known
   */
  public record Group(
      List<String> threads,
      long count,
      String state,
      String waitsFor,
      long nanos,
      List<String> stack) {}

  /** Reads the threads now. */
  public static ThreadListing of(WaitInspector inspector) {
    WaitSnapshot snapshot = inspector.survey();
    Map<Long, String> names = new HashMap<>();
    snapshot.threads().forEach(thread -> names.put(thread.id(), thread.name()));
    Map<Long, String> pools = new HashMap<>();
    snapshot
        .pools()
        .forEach(pool -> pools.put(pool.load().id(), Words.pool(pool.load().identity())));
    Map<List<Object>, List<ThreadView>> alike = new LinkedHashMap<>();
    snapshot.threads().stream()
        .filter(thread -> thread.waiting().kind() != WaitKind.ENDED)
        .sorted(Comparator.comparing(thread -> thread.waiting().kind()))
        .forEach(
            thread ->
                alike
                    .computeIfAbsent(
                        List.of(
                            waitsFor(thread.waiting(), names, pools),
                            thread.waiting().kind(),
                            thread.stack()),
                        unused -> new ArrayList<>())
                    .add(thread));
    List<Group> groups = new ArrayList<>();
    alike.forEach(
        (key, threads) -> {
          ThreadView first = threads.get(0);
          long nanos =
              first.waiting().kind() == WaitKind.NONE
                  ? 0
                  : threads.stream().mapToLong(thread -> thread.waiting().nanos()).max().orElse(0);
          groups.add(
              new Group(
                  threads.stream().map(ThreadView::name).toList(),
                  threads.stream().mapToLong(thread -> 1 + thread.alike()).sum(),
                  stateOf(first.waiting().kind()),
                  (String) key.get(0),
                  nanos > 0 ? nanos : -1,
                  Words.stack(first.stack())));
        });
    groups.sort(
        Comparator.comparing((Group group) -> group.state.equals("idle"))
            .thenComparing(group -> -group.count));
    return new ThreadListing(groups, snapshot.gaps());
  }

  private static String stateOf(WaitKind kind) {
    return switch (kind) {
      case NONE -> "running";
      case SPIN -> "spinning";
      case IDLE -> "idle";
      case SLEEP -> "sleeping";
      case IO -> "in I/O";
      case LOCK, READ_LOCK, WRITE_LOCK, MONITOR, CLASS_INIT -> "blocked";
      default -> "waiting";
    };
  }

  private static String waitsFor(WaitView wait, Map<Long, String> names, Map<Long, String> pools) {
    if (wait.kind() == WaitKind.NONE
        || wait.kind() == WaitKind.IDLE
        || wait.kind() == WaitKind.SLEEP) {
      return "";
    }
    StringBuilder text = new StringBuilder(Sentences.objectOf(wait).replaceFirst("^for ", ""));
    for (Need need : wait.needs().stream().limit(3).toList()) {
      List<String> who = need.threads().stream().map(id -> names.getOrDefault(id, "")).toList();
      text.append(need.isCertain() ? ", " : ", presumably ")
          .append(
              switch (need.role()) {
                case OWNER, READER, TAKER -> "held by ";
                case AHEAD -> "behind ";
                case RUNNER -> "run by ";
                case INITIALIZER -> "being initialized by ";
                case QUEUE, WORKER -> "queued in ";
                case SIGNALLER -> "from ";
                case JOINED -> "";
              })
          .append(
              who.isEmpty()
                  ? need.pools().stream()
                      .map(pools::get)
                      .filter(Objects::nonNull)
                      .findFirst()
                      .orElse("a pool")
                  : Words.anyOf(who));
    }
    return ApplicationData.shown(text.toString());
  }

  /** Returns what {@code threads} prints. */
  public String toText() {
    List<String> lines = new ArrayList<>();
    lines.add(
        Figures.count(groups.stream().mapToLong(Group::count).sum(), "thread")
            + " in "
            + Figures.count(groups.size(), "group"));
    for (Group group : groups) {
      lines.add("");
      lines.add(
          ApplicationData.shown(Words.subject(group.threads, group.count))
              + ": "
              + group.state
              + (group.nanos < 0 ? "" : " for at least " + Figures.duration(group.nanos)));
      if (!group.waitsFor.isEmpty()) {
        lines.add("  waits for: " + group.waitsFor);
      }
      group.stack.forEach(frame -> lines.add("    at " + frame));
    }
    if (!notes.isEmpty()) {
      lines.addAll(List.of("", "What jompt could not know:"));
      notes.forEach(note -> lines.add("  - " + note));
    }
    return lines.stream().map(Printable::of).collect(Collectors.joining(System.lineSeparator()));
  }

  /** Returns what {@code threads --json} prints. */
  public String toJson() {
    StringWriter text = new StringWriter();
    JsonFactory factory = JsonFactory.builder().enable(JsonWriteFeature.ESCAPE_NON_ASCII).build();
    try (JsonGenerator json = factory.createGenerator(text).useDefaultPrettyPrinter()) {
      json.writeStartObject();
      json.writeNumberField("schema", 1);
      json.writeArrayFieldStart("groups");
      for (Group group : groups) {
        json.writeStartObject();
        writeList(json, "threads", group.threads);
        json.writeNumberField("count", group.count);
        json.writeStringField("state", group.state);
        json.writeStringField("waits_for", group.waitsFor);
        if (group.nanos < 0) {
          json.writeNullField("seconds");
        } else {
          json.writeNumberField("seconds", Math.round(group.nanos / 1e6) / 1e3);
        }
        writeList(json, "stack", group.stack);
        json.writeEndObject();
      }
      json.writeEndArray();
      writeList(json, "unknown", notes);
      json.writeEndObject();
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
    return text.toString();
  }

  private static void writeList(JsonGenerator json, String name, List<String> texts)
      throws IOException {
    json.writeFieldName(name);
    json.writeArray(texts.toArray(String[]::new), 0, texts.size());
  }
}
