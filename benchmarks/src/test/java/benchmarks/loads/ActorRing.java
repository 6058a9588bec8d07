package benchmarks.loads;

import benchmarks.programs.Load;
import java.util.concurrent.CountDownLatch;
import org.apache.pekko.actor.AbstractActor;
import org.apache.pekko.actor.ActorRef;
import org.apache.pekko.actor.ActorSystem;
import org.apache.pekko.actor.Props;

/** Sixteen tokens travel a ring of 200 Pekko actors, on its fork/join dispatcher. */
public final class ActorRing implements Load {
  private static final int TOKENS = 16;
  private static final int HOPS = 500;
  private final ActorRef[] ring = new ActorRef[200];

  private record Token(int hopsLeft, CountDownLatch arrived) {}

  public ActorRing() {
    ActorSystem system = ActorSystem.create("ring");
    for (int i = 0; i < ring.length; i++) {
      int next = (i + 1) % ring.length;
      ring[i] = system.actorOf(Props.create(Station.class, () -> new Station(next)));
    }
  }

  @Override
  public void step() throws InterruptedException {
    CountDownLatch arrived = new CountDownLatch(TOKENS);
    for (int i = 0; i < TOKENS; i++) {
      ring[i * ring.length / TOKENS].tell(new Token(HOPS, arrived), ActorRef.noSender());
    }
    arrived.await();
  }

  private final class Station extends AbstractActor {
    private final int next;

    Station(int next) {
      this.next = next;
    }

    @Override
    public Receive createReceive() {
      return receiveBuilder().match(Token.class, this::passOn).build();
    }

    private void passOn(Token token) {
      if (token.hopsLeft() == 0) {
        token.arrived().countDown();
      } else {
        ring[next].tell(new Token(token.hopsLeft() - 1, token.arrived()), getSelf());
      }
    }
  }
}
