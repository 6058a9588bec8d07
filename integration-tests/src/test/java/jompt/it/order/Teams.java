package jompt.it.order;

import static jompt.it.order.Rule.ENDED_REGIONS;
import static jompt.it.order.Rule.MEMBERS;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Rules 2 and 6: who is in which region, and when. */
final class Teams {
  /** For each open region, the thread of each index. */
  private final Map<Long, Map<Long, Long>> open = new HashMap<>();

  private final Set<Long> ended = new HashSet<>();

  void accept(LogEvent event) {
    if (!event.has("parallel")) {
      return;
    }
    long region = event.number("parallel");
    if (event.is("parallel_begin")) {
      boolean isNew = region != 0 && !ended.contains(region) && !open.containsKey(region);
      MEMBERS.require(isNew, "the region's id is not new");
      open.put(region, new HashMap<>());
      return;
    }
    ENDED_REGIONS.require(!ended.contains(region), "the region has ended");
    MEMBERS.require(region == 0 || open.containsKey(region), "the region has not begun");
    if (event.is("parallel_end")) {
      open.remove(region);
      ended.add(region);
    } else if (event.is("implicit_task") && event.isBegin()) {
      memberBegins(event, region);
    }
  }

  private void memberBegins(LogEvent event, long region) {
    long index = event.number("index");
    MEMBERS.require(0 <= index && index < event.number("size"), "the index is not below the size");
    MEMBERS.require(event.hasFlag("initial") == (region == 0), "only a root task has no region");
    if (region != 0) {
      long owner = open.get(region).computeIfAbsent(index, unused -> event.thread());
      MEMBERS.require(owner == event.thread(), "the index belongs to another thread");
    }
  }
}
