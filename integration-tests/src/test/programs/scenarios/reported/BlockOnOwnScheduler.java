// deps: io.reactivex.rxjava3:rxjava:3.1.12
import io.reactivex.rxjava3.core.Single;
import io.reactivex.rxjava3.schedulers.Schedulers;

/**
 * Right answer: pool_starvation: enrich blocks the scheduler's only thread on work that is queued
 * on that scheduler. After ReactiveX/RxJava issue 6146.
 */
public class BlockOnOwnScheduler {
  static String enrich(String id) {
    System.out.println("stuck");
    return Single.fromCallable(() -> "details of " + id).subscribeOn(Schedulers.single()).blockingGet();
  }

  public static void main(String[] args) throws Exception {
    Single.just("id6").observeOn(Schedulers.single()).map(BlockOnOwnScheduler::enrich).subscribe(System.out::println);
    Thread.sleep(600_000); // The scheduler's thread is a daemon.
  }
}
