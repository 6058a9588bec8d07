package jompt.it.profile;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.List;
import jompt.it.harness.Child;
import jompt.it.harness.Project;

/** A report in JSON, with the look-ups that the tests share. */
record JsonReport(JsonNode root) {
  /** The option that leaves the file which {@link #of} reads. */
  static final String OPTION = "report=report.json";

  static JsonReport of(Child child) {
    return parse(Project.read(child.file("report.json")));
  }

  static JsonReport parse(String json) {
    try {
      return new JsonReport(new ObjectMapper().readTree(json));
    } catch (JsonProcessingException failure) {
      throw new AssertionError(failure);
    }
  }

  /** Returns the one entry of an array whose field contains some text. */
  static JsonNode entry(JsonNode array, String field, String text) {
    List<JsonNode> matches =
        array.valueStream().filter(each -> each.get(field).asText().contains(text)).toList();
    assertThat(matches).as("%s with %s in %s", field, text, array).hasSize(1);
    return matches.get(0);
  }

  JsonNode region(String site) {
    return entry(root.get("regions"), "site", site);
  }

  JsonNode finding(String kind) {
    return entry(root.get("findings"), "kind", kind);
  }

  List<String> findingKinds() {
    return root.get("findings").valueStream().map(each -> each.get("kind").asText()).toList();
  }

  /** Leaves out {@code short_of_cores}, which is true of any program on a busy machine. */
  List<String> kindsButForLoad() {
    return findingKinds().stream()
        .filter(kind -> !kind.equals("short_of_cores"))
        .distinct()
        .toList();
  }
}
