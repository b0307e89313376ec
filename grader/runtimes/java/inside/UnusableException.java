package grader;

/** The solution lacks something that the suite needs. */
final class UnusableException extends Exception {
    private static final long serialVersionUID = 1;

    UnusableException(String why) {
        super(why);
    }
}
