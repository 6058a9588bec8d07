package jompt.it.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One scrape, in Prometheus's text format. */
public record Metrics(String text, List<Sample> samples) {
  private static final Pattern LINE = Pattern.compile("(\\w+)(?:\\{(.*)})? (\\S+)");
  private static final Pattern LABEL = Pattern.compile("(\\w+)=\"((?:[^\"\\\\]++|\\\\.)*+)\"");
  private static final Pattern ESCAPE = Pattern.compile("\\\\(.)");

  /** One line of it. */
  public record Sample(String name, Map<String, String> labels, double value) {
    /** A filter is {@code label=text} for equality, or {@code label~text} for a part. */
    boolean passes(String filter) {
      String[] parts = filter.split("[=~]", 2);
      String actual = labels.getOrDefault(parts[0], "");
      return filter.charAt(parts[0].length()) == '='
          ? actual.equals(parts[1])
          : actual.contains(parts[1]);
    }
  }

  public static Metrics scrape(URI url) {
    return parse(Http.get(url));
  }

  public static Metrics parse(String text) {
    return new Metrics(
        text, text.lines().filter(line -> !line.startsWith("#")).map(Metrics::sample).toList());
  }

  /** Returns a metric's series that pass every filter: {@code label=text}, {@code label~part}. */
  public List<Sample> series(String name, String... filters) {
    return samples.stream()
        .filter(sample -> sample.name.equals(name))
        .filter(sample -> List.of(filters).stream().allMatch(sample::passes))
        .toList();
  }

  /** Adds up the matching series. With none, that is 0. */
  public double sum(String name, String... filters) {
    return series(name, filters).stream().mapToDouble(Sample::value).sum();
  }

  /** Returns the value of the one series that matches. */
  public double value(String name, String... filters) {
    List<Sample> matching = series(name, filters);
    assertThat(matching).as("%s%s among %s", name, List.of(filters), series(name)).hasSize(1);
    return matching.get(0).value;
  }

  /** Returns the values that a label takes in a metric. */
  public List<String> labels(String name, String label) {
    return series(name).stream().map(sample -> sample.labels.get(label)).distinct().toList();
  }

  /** Checks that every counter of an earlier scrape is still there, and no lower. */
  public void assertNoCounterFellSince(Metrics earlier) {
    Map<String, Double> now = new TreeMap<>();
    samples.forEach(sample -> now.put(sample.name + sample.labels, sample.value));
    for (Sample then : earlier.samples) {
      if (then.name.matches(".*_(total|count|sum|bucket)")) {
        assertThat(now.get(then.name + then.labels))
            .as("%s", then)
            .isGreaterThanOrEqualTo(then.value);
      }
    }
  }

  @Override
  public String toString() {
    return text;
  }

  private static Sample sample(String line) {
    Matcher parts = LINE.matcher(line);
    assertThat(parts.matches()).as("a sample: %s", line).isTrue();
    Map<String, String> labels = new TreeMap<>();
    LABEL
        .matcher(parts.group(2) == null ? "" : parts.group(2))
        .results()
        .forEach(label -> labels.put(label.group(1), unescape(label.group(2))));
    return new Sample(parts.group(1), labels, Double.parseDouble(parts.group(3)));
  }

  private static String unescape(String value) {
    return ESCAPE.matcher(value).replaceAll(escape -> escape.group(1).equals("n") ? "\n" : "$1");
  }
}
