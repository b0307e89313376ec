package grader;

import java.util.ArrayList;
import java.util.List;

/** The threads that the JVM did not have before its first case. */
final class CaseThreads {
    private final ThreadGroup root = Thread.currentThread().getThreadGroup().getParent();
    /** Apart from the runner's thread, so that Thread.activeCount() counts only the solution's. */
    private final ThreadGroup group = new ThreadGroup(root, "main");
    private final long stackBytes = Long.getLong("grader.stack");
    private final Thread[] own = all();

    Thread newMain(Runnable work) {
        return new Thread(group, work, "main", stackBytes);
    }

    /** With nulls at its end. */
    private Thread[] all() {
        for (int room = 16; true; room *= 2) {
            Thread[] threads = new Thread[room];
            if (root.enumerate(threads) < room) {
                return threads;
            }
        }
    }

    /** By identity, because equals could be the solution's own code. */
    private boolean isOwn(Thread thread) {
        for (Thread known : own) {
            if (known == thread) {
                return true;
            }
        }
        return false;
    }

    List<Thread> alive() {
        List<Thread> threads = new ArrayList<>();
        for (Thread thread : all()) {
            if (thread == null) {
                break;
            }
            if (!isOwn(thread)) {
                threads.add(thread);
            }
        }
        return threads;
    }

    /** As the JVM does before it ends. */
    void awaitAllButDaemons() throws InterruptedException {
        for (boolean hasWaited = true; hasWaited;) {
            hasWaited = false;
            for (Thread thread : alive()) {
                if (!thread.isDaemon()) {
                    thread.join();
                    hasWaited = true;
                }
            }
        }
    }
}
