package dev.heddle.scheduler.cluster;

/** One registered executor: where it is, and whether it may be given work. */
public final class RegisteredExecutor {
  private final int id;
  private final String host;
  private final int slots;
  boolean alive = true;
  boolean draining;
  String rack = "";
  long lastHeard;

  RegisteredExecutor(int id, String host, int slots) {
    this.id = id;
    this.host = host;
    this.slots = slots;
  }

  public int id() {
    return id;
  }

  public String host() {
    return host;
  }

  public String rack() {
    return rack;
  }

  public int slots() {
    return slots;
  }

  public boolean isAlive() {
    return alive;
  }

  /** False once the executor is lost, being killed, or on a node that is being decommissioned. */
  public boolean acceptsTasks() {
    return alive && !draining;
  }

  public long lastHeard() {
    return lastHeard;
  }
}
