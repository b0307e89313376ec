package grader;

/** What a framework tells of one test, and of the set-up and tear-down around it. */
public final class TestReport {
    boolean hasPassed;
    /** The first. Null if there was none. */
    Throwable failure;
    /** Null unless it was skipped. */
    String whySkipped;
    /** What the framework calls a test that has parameters. */
    String label = "";

    public void pass() {
        hasPassed = true;
    }

    public void fail(Throwable thrown) {
        failure = failure == null ? thrown : failure;
    }

    public void skip(String reason) {
        whySkipped = reason == null ? "" : reason;
    }

    public void label(String text) {
        label = text;
    }
}
