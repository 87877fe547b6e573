package refute;

/** A value does not fit the type that the solution declares for it. */
final class MisfitException extends Exception {
  private static final long serialVersionUID = 1;

  MisfitException(String message) {
    super(message);
  }
}
