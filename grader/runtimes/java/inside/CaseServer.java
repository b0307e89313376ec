package grader;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The runner for Java and Kotlin. Each case gets a new class loader, a new instance and a new thread. */
public final class CaseServer implements Thread.UncaughtExceptionHandler {
    private static final int MAX_PLACES = 5;
    private static final int MAX_MESSAGE_LENGTH = 2000;

    private final Channel channel = new Channel();
    private final boolean isProgram;
    private final Surroundings surroundings;
    private final Map<String, byte[]> classes = new LinkedHashMap<>();
    private final long stackBytes = Long.getLong("grader.stack");
    /** Made in advance: a full heap may have no room for it. */
    private final byte[] outOfMemory = Channel.frame(Channel.OUT_OF_MEMORY, Encoder.encode("the heap is full"), false, 0);
    private final HeapWatch heapWatch = new HeapWatch(channel);
    private volatile SolutionLoader currentLoader;
    private Entry target;
    private String whyUnusable;

    /** One case. Its thread leaves the reply here. */
    private final class Case implements Runnable {
        private final SolutionLoader loader = new SolutionLoader(classes);
        private final CaseRun progress;
        private char kind = Channel.ERROR;
        private byte[] value = Encoder.encode("its thread ended without an answer");

        Case(byte[] request) {
            progress = new CaseRun(loader, request);
        }

        @Override
        public void run() {
            try {
                value = target.answer(progress);
                kind = Channel.ANSWER;
            } catch (Throwable thrown) {
                String message = explain(thrown);
                value = Encoder.encode(progress.place() + message);
                if (isProgram) {
                    tellOwnHandler(thrown instanceof InvocationTargetException ? thrown.getCause() : thrown);
                }
            }
        }
    }

    private CaseServer(List<String> signature) throws IOException, ClassNotFoundException {
        isProgram = signature.isEmpty();
        surroundings = new Surroundings(isProgram);
        channel.note(Channel.READING_SOLUTION);
        Decoder bundle = new Decoder(Channel.readArtifact());
        for (int left = bundle.readLength(); left > 0; left -= 2) {
            classes.put(bundle.readText(), bundle.readBytes());
        }
        try {
            target = findEntry(signature);
        } catch (UnusableException lacking) {
            whyUnusable = lacking.getMessage();
        } catch (LinkageError | SecurityException error) {
            whyUnusable = "its classes cannot be loaded: " + error;
        }
    }

    private Entry findEntry(List<String> signature) throws ClassNotFoundException, UnusableException {
        SolutionLoader loader = new SolutionLoader(classes);
        List<String> own = new ArrayList<>();
        for (String name : classes.keySet()) {
            if (!Provided.owns(name)) {
                own.add(name);
            }
        }
        if (isProgram) {
            return MainMethod.find(loader, own, System.getenv("GRADER_FILE"));
        }
        String methods = System.getenv("GRADER_METHODS");
        return methods == null ? new FunctionCall(loader, own, new Signature(signature))
                : new CallSequence(loader, own, new Signature(signature), Signature.parseAll(methods));
    }

    public static void main(String[] args) throws IOException, ReflectiveOperationException, InterruptedException {
        new CaseServer(Arrays.asList(args)).serve();
    }

    /** A program's handler for uncaught exceptions hears of main's too, and may choose the exit code. */
    private void tellOwnHandler(Throwable thrown) {
        Thread thread = Thread.currentThread();
        Thread.UncaughtExceptionHandler handler = thread.getUncaughtExceptionHandler();
        if (handler != thread.getThreadGroup() || Thread.getDefaultUncaughtExceptionHandler() != this) {
            handler.uncaughtException(thread, thrown);
        }
    }

    /** As the JVM does before it ends. */
    private static void awaitOtherThreads(ThreadGroup allThreads) throws InterruptedException {
        for (boolean hasWaited = true; hasWaited;) {
            hasWaited = false;
            Thread[] threads = new Thread[2 * allThreads.activeCount() + 1];
            for (Thread thread : Arrays.copyOf(threads, allThreads.enumerate(threads))) {
                if (thread != Thread.currentThread() && !thread.isDaemon()) {
                    thread.join();
                    hasWaited = true;
                }
            }
        }
    }

    private void serve() throws IOException, InterruptedException {
        ThreadGroup allThreads = Thread.currentThread().getThreadGroup().getParent();
        int ownThreads = allThreads.activeCount();
        // Apart from this thread, so that Thread.activeCount() counts only the solution's.
        ThreadGroup caseThreads = new ThreadGroup(allThreads, "main");
        channel.send(Channel.READY, "", true);
        boolean isSystemFresh = false;
        while (true) {
            byte[] request = channel.readRequest();
            if (target == null || request.length == 0) {
                channel.send(target == null ? Channel.UNUSABLE : Channel.READY, target == null ? whyUnusable : "", true);
                continue;
            }
            surroundings.reset();
            if (!isSystemFresh) {
                surroundings.renewSystem();
            }
            heapWatch.start();
            Thread.setDefaultUncaughtExceptionHandler(this);
            Case test = new Case(request);
            currentLoader = test.loader;
            Thread thread = new Thread(caseThreads, test, "main", stackBytes);
            thread.setContextClassLoader(test.loader);
            thread.start();
            thread.join();
            boolean endsAsProgram = isProgram && test.kind == Channel.ANSWER;
            if (endsAsProgram) {
                awaitOtherThreads(allThreads);
            }
            surroundings.flush();
            heapWatch.run();
            if (endsAsProgram && test.loader.mayHaveLeftState()) {
                return; // The JVM ends by itself, and runs any shutdown hooks.
            }
            isSystemFresh = !test.loader.mayHaveReachedSystem();
            boolean isReusable = allThreads.activeCount() <= ownThreads && !test.loader.mayHaveLeftState();
            channel.send(Channel.frame(test.kind, test.value, isReusable, test.progress.callNanos()));
        }
    }

    @Override
    public void uncaughtException(Thread thread, Throwable thrown) {
        System.err.println("Exception in thread \"" + thread.getName() + "\" " + explain(thrown));
    }

    /** Does not return if memory ran out. */
    private String explain(Throwable thrown) {
        Throwable cause = thrown;
        while ((cause instanceof InvocationTargetException || cause instanceof ExceptionInInitializerError)
                && cause.getCause() != null) {
            cause = cause.getCause();
        }
        if (cause instanceof OutOfMemoryError && (heapWatch.hasRunOut() || !currentLoader.mayHaveMadeMemoryError())) {
            endOutOfMemory();
        }
        String summary = Provided.unqualify(cause.toString());
        StringBuilder text = new StringBuilder(summary.substring(0, Math.min(summary.length(), MAX_MESSAGE_LENGTH)));
        int places = 0;
        StackTraceElement previous = null;
        for (StackTraceElement frame : cause.getStackTrace()) {
            boolean isOwn = SolutionLoader.NAME.equals(frame.getClassLoaderName()) && !Provided.owns(frame.getClassName());
            byte[] code = isOwn ? classes.get(frame.getClassName()) : null;
            // A method that the compiler added has no line.
            if (code != null && frame.getLineNumber() > 0 && !frame.equals(previous) && places++ < MAX_PLACES) {
                text.append("\n  at ").append(KotlinCalls.ownFileName(frame.getFileName())).append(':')
                        .append(new ClassFile(code).lineInSource(frame.getLineNumber()))
                        .append(", in ").append(frame.getMethodName());
            }
            previous = frame;
        }
        // A round trip replaces any half of a surrogate pair, which no reply could carry.
        return new String(text.toString().getBytes(StandardCharsets.UTF_8), StandardCharsets.UTF_8);
    }

    private synchronized void endOutOfMemory() {
        try {
            channel.note(Channel.REFUSED_MEMORY);
            channel.send(outOfMemory);
        } catch (IOException gone) {
            Runtime.getRuntime().halt(1);
        }
        Runtime.getRuntime().halt(0);
    }
}
