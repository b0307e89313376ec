package grader;

import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.Map;

/**
 * Ends one case of a whole program in place of the JVM. It unwinds the program's threads only if none of their code can
 * run on the way, and otherwise the JVM really exits. RedirectedClass sends the program's calls here.
 */
public final class Exit {
    /** A stack trace of this length has lost its oldest frames. */
    private static final int MAX_FRAMES = 1024;
    /** How long a main thread that has just started another gets to return, or to join it. */
    private static final long PATIENCE_NANOS = 2_000_000;
    private static final Unwinding UNWINDING = new Unwinding();

    private static volatile Exit current;

    private final ProgramCode program;
    private final SolutionLoader loader;
    private final CaseThreads threads;
    private final Thread main;
    /** Where each thread stands that waits in join. */
    private final Map<Thread, Throwable> joining = new IdentityHashMap<>();
    private boolean hasMainReturned;
    private boolean isOver;
    private Integer code;

    /** An Error, because a static initialiser wraps all else. */
    public static final class Unwinding extends Error {
        private static final long serialVersionUID = 1;

        private Unwinding() {
            super(null, null, false, false);
        }
    }

    private Exit(ProgramCode program, SolutionLoader loader, CaseThreads threads, Thread main) {
        this.program = program;
        this.loader = loader;
        this.threads = threads;
        this.main = main;
    }

    static Exit startCase(ProgramCode program, SolutionLoader loader, CaseThreads threads, Thread main) {
        current = new Exit(program, loader, threads, main);
        return current;
    }

    /** So that all of it is garbage. */
    static void forgetCase() {
        current = null;
    }

    public static void exit(int status) {
        exit(Runtime.getRuntime(), status);
    }

    public static void exit(Runtime runtime, int status) {
        unwindIfUnseen(runtime, status);
        runtime.exit(status);
    }

    public static void halt(Runtime runtime, int status) {
        unwindIfUnseen(runtime, status);
        runtime.halt(status);
    }

    public static void join(Thread thread) throws InterruptedException {
        if (thread == Thread.currentThread()) { // It never wakes, and so cannot unwind.
            thread.join();
            return;
        }
        Exit exit = current;
        exit.startJoining(new Throwable());
        try {
            thread.join();
        } finally {
            exit.stopJoining();
        }
    }

    private static void unwindIfUnseen(Runtime runtime, int status) {
        try {
            if (runtime == null || !current.accept(status)) {
                return;
            }
        } catch (InterruptedException | VirtualMachineError | LinkageError unsure) {
            return;
        }
        throw UNWINDING;
    }

    synchronized void noteMainReturned() {
        hasMainReturned = true;
        notifyAll();
    }

    /** From here on, an exit is a real one. Gives the code, if the program has exited. */
    synchronized Integer close() {
        isOver = true;
        return code;
    }

    private synchronized void startJoining(Throwable place) {
        joining.put(Thread.currentThread(), place);
        notifyAll();
    }

    private synchronized void stopJoining() {
        joining.remove(Thread.currentThread());
        if (code != null) {
            throw UNWINDING;
        }
    }

    private boolean isMainAtWork() {
        return Thread.currentThread() != main && !hasMainReturned && !joining.containsKey(main);
    }

    private synchronized boolean accept(int status) throws InterruptedException {
        for (long start = System.nanoTime(); isMainAtWork() && System.nanoTime() - start < PATIENCE_NANOS;) {
            wait(1);
        }
        for (Thread thread : threads.alive()) {
            Throwable place = thread == Thread.currentThread() ? new Throwable() : joining.get(thread);
            if (!(thread == main && hasMainReturned) && (place == null || !canUnwind(thread, place.getStackTrace()))) {
                return false;
            }
        }
        // A virtual thread is not listed, but its carrier is. Shutdown hooks count as state.
        if (isOver || loader.mayHaveLeftState()) {
            return false;
        }
        code = status;
        return true;
    }

    /** Library code between the program's frames could catch anything. */
    private boolean canUnwind(Thread thread, StackTraceElement[] frames) {
        int index = 0;
        while (index < frames.length && frames[index].getClassName().equals(Exit.class.getName())) {
            index++;
        }
        int innermost = index;
        while (index < frames.length && program.letsExitPass(frames[index])) {
            index++;
        }
        for (StackTraceElement frame : Arrays.copyOfRange(frames, index, frames.length)) {
            if (thread == main ? SolutionLoader.NAME.equals(frame.getClassLoaderName()) : !startsThread(frame)) {
                return false;
            }
        }
        return index > innermost && frames.length < MAX_FRAMES;
    }

    private static boolean startsThread(StackTraceElement frame) {
        String owner = frame.getClassName();
        return frame.getMethodName().equals("run")
                && (owner.equals("java.lang.Thread") || owner.startsWith("kotlin.concurrent.ThreadsKt$thread$"));
    }
}
