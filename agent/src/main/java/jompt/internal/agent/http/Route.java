package jompt.internal.agent.http;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Map;

/**
 * What one path serves.
 *
 * @param needsToken whether all of it is the application's data
 */
public record Route(String contentType, boolean needsToken, Body body) {
  /**
   * What a client asks for.
   *
   * @param showsData whether it gave the token
   */
  public record Query(Map<String, String> parameters, boolean showsData) {}

  /** Writes a response. Only the server's thread calls it. */
  public interface Body {
    /** Throws {@link IllegalArgumentException} to tell the client what is wrong with its query. */
    void write(Query query, OutputStream out) throws IOException;
  }
}
