package jompt.internal.tools.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IncidentsTest {
  @Test
  void theOldestMakeRoomAndNoFileOfAnothersGoes(@TempDir Path folder) throws IOException {
    Path notes =
        Files.writeString(folder.resolve("notes.json"), "{\"schema\":1,\"program\":\"App\"}");
    Path lookalike =
        Files.writeString(
            folder.resolve("jompt-20010101T000000000Z-1-hot_lock.json"), "{\"mine\":true}");
    List<Path> own = new ArrayList<>();
    for (int i = 0; i < Incidents.MAX_FILES + 2; i++) {
      own.add(
          Files.writeString(
              folder.resolve("jompt-20300101T000000%03dZ-1-hot_lock.json".formatted(i)),
              "{\"schema\":1,\"program\":\"App\"}"));
    }

    Incidents.makeRoom(folder);

    assertThat(own).filteredOn(file -> !Files.exists(file)).containsExactly(own.get(0), own.get(1));
    assertThat(List.of(notes, lookalike)).allMatch(Files::exists);
  }
}
