package jompt.internal.tools.trace;

import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import jompt.internal.tools.files.StreamedFile;
import jompt.internal.tools.threads.Threads;
import jompt.ompt.MemoryUse;
import jompt.ompt.ToolContext;
import org.jctools.queues.atomic.MpscAtomicArrayQueue;

/**
 * Streams events to the trace file from a thread of its own.
 *
 * <p>Callbacks never wait for it: when the queue is full their events are dropped and counted. Each
 * write holds whole packets, and a trace is just a run of packets, so the file is valid at any
 * time.
 */
final class TraceWriter implements Runnable {
  private static final int BYTES_PER_EVENT = 52;
  private static final int MOST_QUEUED = 1 << 17;
  private static final int BYTES_PER_WRITE = 1 << 16;
  private static final long PAUSE_NANOS = 10_000_000;
  private static final Duration TIME_TO_FINISH = Duration.ofSeconds(10);

  private static final Duration TIME_TO_FIND_A_READER = Duration.ofSeconds(1);
  private static final int LAST_PACKET_BYTES = 256;

  private final ToolContext context;
  private final MpscAtomicArrayQueue<TraceEvent> queue = new MpscAtomicArrayQueue<>(capacity());
  private final AtomicLong dropped = new AtomicLong();
  private final Thread thread;

  private final StreamedFile file;
  private volatile boolean finishing;
  private volatile boolean failed;

  TraceWriter(StreamedFile file, ToolContext context) {
    this.file = file;
    this.context = context;
    thread = context.ompt().newUnwatchedThread("jompt-trace", this);
  }

  /** Returns how many events may wait for the writer within the memory budget. */
  static int capacity() {
    return (int)
        Math.min(
            MOST_QUEUED, Long.highestOneBit(MemoryUse.OUTPUT.bytes() * 2 / 3 / BYTES_PER_EVENT));
  }

  void start() {
    thread.start();
  }

  void offer(TraceEvent event) {
    if (!failed && !queue.offer(event)) {
      dropped.incrementAndGet();
    }
  }

  /** Writes what is queued and closes the file. */
  void finish() {
    finishing = true;
    LockSupport.unpark(thread);
    if (file.lacksReader()
        && !Threads.awaitEnd(thread, TIME_TO_FIND_A_READER)
        && file.lacksReader()) {
      failed = true;
      context.warn("the trace " + file.name() + " is incomplete: nothing reads the pipe");
      file.stopAwaitingReader();
    }
    if (!Threads.awaitEnd(thread, TIME_TO_FINISH)) {
      context.warn("the trace " + file.name() + " is incomplete: the file takes no more data");
    }
    if (dropped.get() > 0 && !failed) {
      context.warn(
          "the trace "
              + file.name()
              + " lacks "
              + dropped
              + " events that came faster than it was written");
    }
    file.release();
  }

  @Override
  public void run() {
    try (file) {
      file.awaitReader();
      ProtoBuffer packets = new ProtoBuffer();
      PacketEncoder encoder = new PacketEncoder(packets, ProcessHandle.current().pid());
      boolean last = failed;
      while (!last) {
        last = finishing;
        // A strict poll would spin for ever on an event whose sender ran out of stack half-way.
        for (TraceEvent event = queue.relaxedPoll(); event != null; event = queue.relaxedPoll()) {
          int before = packets.size();
          encoder.encode(event);
          if (packets.size() > file.room() - LAST_PACKET_BYTES) {
            packets.shrinkTo(before);
            encoder.encodeEnd(event.time(), file.limitReached());
            write(packets);
            throw new IOException(file.limitReached());
          }
          if (packets.size() >= BYTES_PER_WRITE) {
            write(packets);
          }
        }
        write(packets);
        Threads.rest(finishing ? 0 : PAUSE_NANOS);
      }
    } catch (IOException | RuntimeException | VirtualMachineError failure) {
      failed = true;
      while (queue.relaxedPoll() != null) {
        dropped.incrementAndGet();
      }
      context.warn("the trace " + file.name() + " ends here: " + failure.getMessage());
    }
  }

  private void write(ProtoBuffer packets) throws IOException {
    try {
      file.append(packets.take());
    } catch (IOException failure) {
      // A full disk may have taken half a packet.
      file.replaceEnd(file.length(), new byte[0]);
      throw failure;
    }
  }
}
