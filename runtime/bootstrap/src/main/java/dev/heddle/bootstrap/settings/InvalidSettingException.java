package dev.heddle.bootstrap.settings;

/** A mistake in what the user asked for. The message names the cause and the remedy. */
public final class InvalidSettingException extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  public InvalidSettingException(String message) {
    super(message);
  }
}
