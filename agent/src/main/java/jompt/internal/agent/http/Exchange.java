package jompt.internal.agent.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.SocketChannel;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One client: read its request's head, write the response, then discard input until it hangs up.
 * Closing with input unread would reset the connection and lose the response.
 */
final class Exchange {
  private static final int MOST_HEAD_BYTES = 16 * 1024;
  private static final int MOST_DISCARDED_BYTES = 1024 * 1024;

  /** The JDK copies each write into a native buffer of its size, and keeps that buffer. */
  private static final int WRITE_BYTES = 64 * 1024;

  private final SocketChannel channel;
  private final long openedAt = System.nanoTime();
  private final ByteBuffer input = ByteBuffer.allocate(MOST_HEAD_BYTES);
  private @Nullable ByteBuffer response;
  private int discarded;

  Exchange(SocketChannel channel) {
    this.channel = channel;
  }

  /** Does what can be done without blocking, and closes the connection once it is over. */
  void advance(SelectionKey key, Responder responder) throws IOException {
    if (response == null) {
      response = read(responder);
    }
    if (response == null) {
      return;
    }
    if (response.hasRemaining()) {
      write(key, response);
    } else {
      discardInput();
    }
  }

  long ageNanos() {
    return System.nanoTime() - openedAt;
  }

  /** Returns the size of the response that it keeps on the heap. */
  int heldBytes() {
    return response == null ? 0 : response.capacity();
  }

  boolean isOpen() {
    return channel.isOpen();
  }

  void close() {
    try {
      channel.close();
    } catch (IOException alreadyBroken) {
      // The descriptor is released all the same.
    }
  }

  private @Nullable ByteBuffer read(Responder responder) throws IOException {
    if (channel.read(input) < 0) {
      close();
      return null;
    }
    String text =
        new String(input.array(), 0, input.position(), ISO_8859_1)
            .replace("\r\n", "\n")
            .stripLeading();
    boolean wantsBody = !text.startsWith("HEAD ");
    int end = text.indexOf("\n\n");
    if (end >= 0) {
      return responder.respond(List.of(text.substring(0, end).split("\n", -1))).encode(wantsBody);
    }
    if (input.hasRemaining()) {
      return null;
    }
    String status =
        text.contains("\n") ? "431 Request Header Fields Too Large" : "414 URI Too Long";
    return Response.refusal(status, "The request is too large.").encode(wantsBody);
  }

  private void write(SelectionKey key, ByteBuffer bytes) throws IOException {
    int length = Math.min(bytes.remaining(), WRITE_BYTES);
    bytes.position(bytes.position() + channel.write(bytes.slice(bytes.position(), length)));
    if (bytes.hasRemaining()) {
      key.interestOps(SelectionKey.OP_WRITE);
    } else {
      response = ByteBuffer.allocate(0);
      channel.shutdownOutput();
      key.interestOps(SelectionKey.OP_READ);
    }
  }

  private void discardInput() throws IOException {
    int count = channel.read(input.clear());
    discarded += count;
    if (count < 0 || discarded > MOST_DISCARDED_BYTES) {
      close();
    }
  }
}
