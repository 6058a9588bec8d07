package jompt.internal.agent.http;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The head of a request, with its header names in lower case and its query left out. */
record Request(String method, String path, Map<String, String> headers) {
  /** Returns nothing if the text is not HTTP/1. */
  static Optional<Request> parse(String head) {
    List<String> lines = head.strip().lines().toList();
    String[] words = lines.isEmpty() ? new String[0] : lines.get(0).split(" ", -1);
    if (words.length != 3 || !words[1].startsWith("/") || !words[2].startsWith("HTTP/1.")) {
      return Optional.empty();
    }
    Map<String, String> headers = new HashMap<>();
    for (String line : lines.subList(1, lines.size())) {
      String[] header = line.toLowerCase(Locale.ROOT).split(":", 2);
      if (header.length < 2) {
        return Optional.empty();
      }
      headers.merge(header[0].strip(), header[1].strip(), (first, second) -> first + "," + second);
    }
    return Optional.of(new Request(words[0], words[1].split("\\?", 2)[0], headers));
  }

  /** Returns the {@code Host} header without its port. */
  Optional<String> host() {
    return Optional.ofNullable(headers.get("host")).map(host -> host.replaceFirst(":\\d*$", ""));
  }

  boolean acceptsGzip() {
    return headers
        .getOrDefault("accept-encoding", "")
        .matches("(.*[, ])?gzip(?! *; *q=0(\\.0*)? *(,|$)).*");
  }
}
