package jompt.internal.tools.trace;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/**
 * Encodes the four kinds of protobuf field that a trace needs. Google's library is no option inside
 * an agent: it uses {@code sun.misc.Unsafe}.
 */
final class ProtoBuffer {
  private static final int VARINT = 0;
  private static final int FIXED64 = 1;
  private static final int LENGTH_DELIMITED = 2;

  private byte[] bytes = new byte[256];
  private int size;

  ProtoBuffer number(int field, long value) {
    tag(field, VARINT);
    varint(value);
    return this;
  }

  ProtoBuffer fixed64(int field, long value) {
    tag(field, FIXED64);
    for (int shift = 0; shift < Long.SIZE; shift += Byte.SIZE) {
      put((int) (value >>> shift));
    }
    return this;
  }

  ProtoBuffer string(int field, String value) {
    byte[] utf8 = value.getBytes(UTF_8);
    return delimited(field, utf8, utf8.length);
  }

  /** Moves the content of {@code message} into a field of this one. */
  ProtoBuffer message(int field, ProtoBuffer message) {
    delimited(field, message.bytes, message.size);
    message.size = 0;
    return this;
  }

  int size() {
    return size;
  }

  /** Returns the content and empties the buffer. */
  byte[] take() {
    byte[] content = Arrays.copyOf(bytes, size);
    size = 0;
    return content;
  }

  /** Forgets what was added since it had that size. */
  void shrinkTo(int earlierSize) {
    size = earlierSize;
  }

  private ProtoBuffer delimited(int field, byte[] content, int length) {
    tag(field, LENGTH_DELIMITED);
    varint(length);
    makeRoom(length);
    System.arraycopy(content, 0, bytes, size, length);
    size += length;
    return this;
  }

  private void tag(int field, int wireType) {
    varint((long) field << 3 | wireType);
  }

  private void varint(long value) {
    long rest = value;
    while ((rest & ~0x7FL) != 0) {
      put((int) rest | 0x80);
      rest >>>= 7;
    }
    put((int) rest);
  }

  private void put(int lowByte) {
    makeRoom(1);
    bytes[size++] = (byte) lowByte;
  }

  private void makeRoom(int more) {
    if (size + more > bytes.length) {
      bytes = Arrays.copyOf(bytes, 2 * (size + more));
    }
  }
}
