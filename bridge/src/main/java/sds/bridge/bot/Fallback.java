package sds.bridge.bot;

/** Why the service does not decide a turn. The message is a sentence for the player. */
final class Fallback extends Exception {
  static final String DEADLINE = "deadline";
  static final String UNAVAILABLE = "unavailable";
  static final String ILLEGAL = "illegal";
  static final String UNSUPPORTED = "unsupported";

  private static final long serialVersionUID = 1;

  final String reason;

  Fallback(String reason, String message) {
    super(message, null, false, false);
    this.reason = reason;
  }

  static Fallback illegal(String fault) {
    return new Fallback(ILLEGAL, "The service's order cannot be played: " + fault + ".");
  }
}
