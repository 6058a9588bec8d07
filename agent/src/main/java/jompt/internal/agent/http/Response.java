package jompt.internal.agent.http;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;

/** An answer, after which the connection closes. */
@SuppressWarnings("ArrayRecordComponent") // It is made, sent and never compared.
record Response(String status, String contentType, List<String> moreHeaders, byte[] body) {
  static Response refusal(String status, String reason, String... moreHeaders) {
    return new Response(
        status, "text/plain; charset=utf-8", List.of(moreHeaders), (reason + "\n").getBytes(UTF_8));
  }

  ByteBuffer encode(boolean withBody) {
    String date =
        DateTimeFormatter.RFC_1123_DATE_TIME.format(Instant.now().atOffset(ZoneOffset.UTC));
    List<String> lines =
        new ArrayList<>(
            List.of(
                "HTTP/1.1 " + status,
                // HTTP wants two digits for the day.
                "Date: " + date.replaceFirst(", (\\d) ", ", 0$1 "),
                "Content-Type: " + contentType,
                "Content-Length: " + body.length,
                "Cache-Control: no-store",
                "X-Content-Type-Options: nosniff",
                "Referrer-Policy: no-referrer",
                "Connection: close"));
    lines.addAll(moreHeaders);
    byte[] head = (String.join("\r\n", lines) + "\r\n\r\n").getBytes(US_ASCII);
    int length = withBody ? body.length : 0;
    return ByteBuffer.allocate(head.length + length).put(head).put(body, 0, length).flip();
  }
}
