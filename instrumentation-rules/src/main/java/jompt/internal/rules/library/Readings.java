package jompt.internal.rules.library;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jompt.internal.rules.library.paths.FieldPath;
import jompt.internal.rules.library.paths.Gauge;
import jompt.internal.rules.library.paths.NamedClass;
import jompt.ompt.integration.Statement;
import org.jspecify.annotations.Nullable;

/**
 * What a description says about reading one class of pools or resources. It is filled in while the
 * library is fitted, and never changed after that.
 */
public final class Readings {
  public final NamedClass type;
  public final Map<Statement.Role, Gauge> gauges = new HashMap<>();
  public final List<Naming> namings = new ArrayList<>();

  /** The setting that limits them, or empty. */
  public String setting = "";

  /** A name: the string at a path, or else a text if a condition holds. */
  public record Naming(@Nullable FieldPath path, Gauge condition, String text) {}

  public Readings(NamedClass type) {
    this.type = type;
  }

  long read(Statement.Role role, Object subject) {
    return Math.max(Gauge.UNKNOWN, gauges.getOrDefault(role, Gauge.ABSENT).read(subject));
  }

  /** Reads a limit, of which the greatest {@code int} means none. */
  long readLimit(Statement.Role role, Object subject) {
    long limit = read(role, subject);
    return limit >= Integer.MAX_VALUE ? Gauge.UNKNOWN : limit;
  }

  @Nullable String nameOf(Object subject) {
    for (Naming naming : namings) {
      FieldPath path = naming.path();
      if (path != null && path.follow(subject) instanceof String name) {
        return name;
      }
      if (naming.condition().read(subject) > 0) {
        return naming.text();
      }
    }
    return null;
  }
}
