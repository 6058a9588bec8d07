package jompt.internal.nativetools;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import jompt.ompt.Site;
import org.junit.jupiter.api.Test;

class SiteTableTest {
  private static final long BASE = 0x7000;

  private static Site site(int line) {
    return new Site("com.acme.Index", "rebuild", "Index.java", line);
  }

  @Test
  void equalSitesShareAnAddressAndOthersDoNot() {
    SiteTable table = new SiteTable(BASE, 1 << 20);
    List<Long> addresses =
        IntStream.range(0, 30_000).mapToObj(i -> table.addressOf(site(i))).toList();

    assertThat(addresses).doesNotHaveDuplicates().doesNotContain(Bridge.NO_SITE);
    assertThat(table.addressOf(site(42))).isEqualTo(addresses.get(42));
    assertThat(table.size()).isEqualTo(30_000);
  }

  @Test
  void theMapCoversAnAddressAndTheByteBeforeIt() {
    SiteTable table = new SiteTable(BASE, 1024);
    long address = table.addressOf(site(42));

    String[] fields = table.toMap().strip().split(" ", 3);
    long start = Long.parseLong(fields[0], 16);
    assertThat(address).isStrictlyBetween(start, start + Long.parseLong(fields[1], 16));
    assertThat(fields[2]).isEqualTo("com.acme.Index.rebuild(Index.java:42)");
  }

  @Test
  void aFullTableCountsWhatItCannotHold() {
    SiteTable table = new SiteTable(BASE, 64);
    IntStream.range(0, 4).forEach(line -> table.addressOf(site(line)));

    assertThat(table.addressOf(site(4))).isEqualTo(Bridge.NO_SITE);
    assertThat(table.misses()).isEqualTo(1);
    assertThat(table.addressOf(site(3))).isBetween(BASE, BASE + 63);
  }
}
