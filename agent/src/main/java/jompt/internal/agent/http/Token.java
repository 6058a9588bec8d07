package jompt.internal.agent.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.DataInputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.net.URLEncoder;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Optional;

/** The secret that opens the application's data on the port. */
public final class Token {
  private static final int RANDOM_BYTES = 16;

  private final String text;

  private Token(String text) {
    this.text = text;
  }

  /** Returns the user's token, or else a random one. */
  public static Token of(Optional<String> given) {
    return new Token(given.isPresent() ? given.get() : HexFormat.of().formatHex(randomBytes()));
  }

  /** Returns the query that gives this token. */
  public String asQuery() {
    return "?token=" + URLEncoder.encode(text, UTF_8);
  }

  /** Takes as long whichever character is wrong. */
  boolean isGivenBy(Request request) {
    for (String offered : request.offeredTokens()) {
      if (MessageDigest.isEqual(offered.getBytes(UTF_8), text.getBytes(UTF_8))) {
        return true;
      }
    }
    return false;
  }

  /** SecureRandom would fix the security settings before the application has chosen its own. */
  private static byte[] randomBytes() {
    byte[] bytes = new byte[RANDOM_BYTES];
    try (DataInputStream in = new DataInputStream(new FileInputStream("/dev/urandom"))) {
      in.readFully(bytes);
    } catch (IOException notUnix) {
      new SecureRandom().nextBytes(bytes);
    }
    return bytes;
  }
}
