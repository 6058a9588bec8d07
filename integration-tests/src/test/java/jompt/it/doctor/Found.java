package jompt.it.doctor;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import jompt.it.harness.Child;
import jompt.it.harness.Http;

/** A finding as the JSON of a report, or of {@code doctor}, has it. */
record Found(
    String kind,
    boolean proven,
    boolean active,
    String message,
    String advice,
    List<String> threads,
    List<String> sites) {
  private static final ObjectMapper JSON =
      new ObjectMapper().disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);

  private static final List<String> PROFILERS =
      List.of(
          "hot_lock",
          "barrier_imbalance",
          "low_parallelism",
          "tiny_tasks",
          "serial_code",
          "one_at_a_time",
          "blocking_tasks",
          "short_of_cores",
          "gc_bound",
          "spin_wait");

  /** Returns the doctor's findings in a JSON object. */
  static List<Found> in(String json) {
    try {
      List<Found> all =
          JSON.convertValue(
              JSON.readTree(json).get("findings"), new TypeReference<List<Found>>() {});
      return all.stream().filter(found -> !PROFILERS.contains(found.kind)).toList();
    } catch (IOException malformed) {
      throw new UncheckedIOException(json, malformed);
    }
  }

  static List<Found> servedBy(Child jvm) {
    return in(Http.get(jvm.url("/report.json")));
  }

  /** Runs {@code doctor --json}, and checks that its exit code fits what it prints. */
  static List<Found> byDoctor(Child jvm) {
    Child doctor = Cli.run("doctor", jvm.pid(), "--json");
    assertThat(doctor.exitCode())
        .as("%s", doctor)
        .isEqualTo(doctor.out().contains("\"kind\"") ? 1 : 0);
    return in(doctor.out());
  }

  /** Returns its kind, with an exclamation mark if it is proven. */
  String verdict() {
    return kind + (proven ? "!" : "");
  }

  /** Returns the verdict of each finding, after the prefix that its first thread's name has. */
  static List<String> verdictsByPrefix(List<Found> findings) {
    return findings.stream()
        .map(found -> String.join("-", found.threads).replaceAll("-.*", "") + " " + found.verdict())
        .toList();
  }
}
