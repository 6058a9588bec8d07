package jompt.ompt;

/** Names something that threads wait for, for its whole life: {@code ompt_wait_id_t}. */
public interface WaitId {
  /** Returns the number, which is never 0 and is never reused. */
  long value();

  /** Returns the site where the object was created, or else first used, or else its class. */
  String name();
}
