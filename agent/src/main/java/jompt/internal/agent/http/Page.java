package jompt.internal.agent.http;

import java.io.IOException;
import java.io.OutputStream;

/** What one path serves. Only the server's thread calls it. */
public interface Page {
  String contentType();

  void write(OutputStream body) throws IOException;
}
