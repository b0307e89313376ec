package grader;

import java.io.IOException;
import java.lang.ref.SoftReference;

/** Notes that the heap ran out, also where the solution caught the error: soft references go first. */
final class HeapWatch implements Runnable {
    private final Channel channel;
    private volatile SoftReference<Object> spare = new SoftReference<>(this);

    HeapWatch(Channel channel) {
        this.channel = channel;
        // For a solution that ends with System.exit.
        Runtime.getRuntime().addShutdownHook(new Thread(this));
    }

    void start() {
        spare = new SoftReference<>(new Object());
    }

    boolean hasRunOut() {
        return spare.get() == null;
    }

    @Override
    public void run() {
        try {
            if (hasRunOut()) {
                channel.note(Channel.REFUSED_MEMORY);
            }
        } catch (IOException gone) {
            Runtime.getRuntime().halt(1);
        }
    }
}
