package dev.heddle.protocol.security;

/** The secret that the driver and the executors of one application share. */
public final class ApplicationSecret {
  /** Names the secret key in the Hadoop {@code Credentials} of an executor's container. */
  public static final String CREDENTIALS_ALIAS = "heddle.application.secret";

  private ApplicationSecret() {}
}
