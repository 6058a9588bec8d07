package jompt.it.agent;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import jompt.it.harness.Child;
import jompt.it.harness.Command;
import jompt.it.harness.Jdk;
import jompt.it.harness.Project;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

/** Keeps what the README says of the example true. */
@Isolated("findings about speed are thresholds of time")
class ExampleIT {
  @Test
  void theReportBlamesTheRecountAndTheLongRoute() throws IOException {
    Child shop =
        Command.of(
                Jdk.current().tool("java"),
                "-javaagent:" + Project.JAR + "=port=0,mode=profile,report=r.json",
                "-jar",
                Project.ROOT.resolve("example/target/example.jar"))
            .run()
            .succeeded();

    assertThat(shop.out()).isEqualTo("Day 1: 600 orders, 20 delivery rounds, 400 new prices\n");
    assertThat(new ObjectMapper().readTree(shop.file("r.json").toFile()).get("findings"))
        .map(JsonNode::toString)
        .anyMatch(finding -> finding.contains("hot_lock") && finding.contains("Inventory.recount"))
        .anyMatch(
            finding -> finding.contains("barrier_imbalance") && finding.contains("van-islands"));
  }
}
