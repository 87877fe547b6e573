package refute;

/** The solution cannot be checked; the message says why. */
final class LoadException extends Exception {
  private static final long serialVersionUID = 1;

  LoadException(String message) {
    super(message);
  }
}
