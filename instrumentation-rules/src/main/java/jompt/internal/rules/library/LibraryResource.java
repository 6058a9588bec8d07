package jompt.internal.rules.library;

import java.util.concurrent.atomic.AtomicInteger;
import jompt.internal.model.resources.ResourceReader;
import jompt.internal.rules.library.paths.Gauge;
import jompt.internal.rules.library.paths.RememberedGauge;
import jompt.ompt.integration.Statement;
import org.jspecify.annotations.Nullable;

/** Reads one class of a library's resources. */
public final class LibraryResource implements ResourceReader {
  private final String kind;
  private final @Nullable String choice;
  private final Readings readings;
  private final @Nullable RememberedGauge numbers;
  private final AtomicInteger lastNumber = new AtomicInteger();

  /** With a {@code choice}, such as "route", each is chosen while a unit is being taken. */
  public LibraryResource(String kind, Readings readings, @Nullable String choice) {
    this.kind = kind;
    this.readings = readings;
    this.choice = choice;
    this.numbers = choice != null ? new RememberedGauge() : null;
  }

  public boolean describes(Object resource) {
    return readings.type.isInstance(resource);
  }

  /** Returns whether such a resource is chosen only while one of its units is being taken. */
  public boolean isChosen() {
    return numbers != null;
  }

  @Override
  public String kind() {
    return kind;
  }

  @Override
  public long capacity(Object resource) {
    return readings.readLimit(Statement.Role.LIMIT, resource);
  }

  @Override
  public long inUse(Object resource) {
    return readings.read(Statement.Role.IN_USE, resource);
  }

  @Override
  public @Nullable String name(Object resource) {
    String name = readings.nameOf(resource);
    long number = name != null || numbers == null ? Gauge.UNKNOWN : numbers.read(resource);
    return number < 0 ? name : kind + " " + choice + " " + number;
  }

  void number(Object resource) {
    if (numbers != null && numbers.read(resource) < 0) {
      numbers.remember(resource, lastNumber.incrementAndGet());
    }
  }
}
