package grader;

import java.io.IOException;
import java.lang.ref.SoftReference;

/** Notes that the heap ran out, also where the solution caught the error: soft references go first. */
final class HeapWatch {
    private final Channel channel;
    private volatile SoftReference<Object> spare = new SoftReference<>(this);

    HeapWatch(Channel channel) {
        this.channel = channel;
    }

    void start() {
        spare = new SoftReference<>(new Object());
    }

    boolean hasRunOut() {
        return spare.get() == null;
    }

    void report() {
        try {
            if (hasRunOut()) {
                channel.note(Channel.REFUSED_MEMORY);
            }
        } catch (IOException gone) {
            Runtime.getRuntime().halt(1);
        }
    }
}
