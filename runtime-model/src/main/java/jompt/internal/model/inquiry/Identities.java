package jompt.internal.model.inquiry;

import jompt.internal.model.base.Probes;
import jompt.internal.model.counters.Series;
import jompt.internal.model.sites.ThreadNames;
import jompt.ompt.Site;
import jompt.ompt.statistics.Identity;

/** Gives a series the name that a person would call it by. That is done once, when first asked. */
final class Identities {
  private Identities() {}

  static Identity of(Series series, Probes probes) {
    Identity known = series.identity;
    if (known == null) {
      known = make(series, probes);
      series.identity = known;
    }
    return known;
  }

  private static Identity make(Series series, Probes probes) {
    String workers = series.kind == Series.Kind.POOL ? series.name : "";
    if (!(series.detail instanceof Site site) || site.methodName().isEmpty()) {
      String name = series.kind == Series.Kind.GROUP ? ThreadNames.poolOf(series.label) : workers;
      return new Identity(series.label, name.isEmpty() ? series.label : name, null);
    }
    if (series.kind == Series.Kind.MONITOR) {
      return new Identity("synchronized at " + site, methodOf(site), site);
    }
    String name = workers.isEmpty() ? probes.fieldAssignedAt(site) : workers;
    return new Identity(series.label, name != null ? name : methodOf(site), site);
  }

  /** Returns {@code Class.method}. A lambda goes by its method, since its number may change. */
  private static String methodOf(Site site) {
    String type = site.className().substring(site.className().lastIndexOf('.') + 1);
    String method = site.methodName();
    if (method.startsWith("lambda$") && method.lastIndexOf('$') > "lambda$".length()) {
      method = method.substring("lambda$".length(), method.lastIndexOf('$'));
    }
    return method.startsWith("<") || method.equals("new") || method.equals("static")
        ? type
        : type + "." + method;
  }
}
