package jompt.internal.libraries;

import java.util.List;
import jompt.ompt.integration.Integration;

/** The list of them. A service file would cost every start a search of the jar. */
public final class BuiltInIntegrations {
  private BuiltInIntegrations() {}

  public static List<Integration> all() {
    return List.of(
        new Tomcat(),
        new Catalina(),
        new Jetty(),
        new Netty(),
        new JbossThreads(),
        new Xnio(),
        new KotlinCoroutines(),
        new Hikari(),
        new CommonsPool(),
        new HttpClient4(),
        new HttpClient5(),
        new Spring());
  }
}
