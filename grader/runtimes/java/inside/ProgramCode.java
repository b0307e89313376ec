package grader;

import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A solution's classes as its cases get them. Where the JVM is to outlive a program's exit, that is redirected. */
final class ProgramCode {
    /** As constants, after their length. */
    private static final List<String> EXITS = List.of("\0\4exit", "\0\4halt");
    /** With these, code could run during or after an unwinding and show in no stack trace. */
    private static final List<String> HIDDEN_HANDLERS = List.of(
            "UncaughtExceptionHandler", "\0\10finalize", "catchException", "tryFinally", "findVirtual", "defineHiddenClass");

    final Map<String, byte[]> classes;
    private final Map<String, RedirectedClass> redirected = new HashMap<>();
    private boolean needsOnlyExitOfRuntime;
    private boolean needsRealEnd;

    ProgramCode(Map<String, byte[]> compiled, boolean outlivesExit) {
        classes = new LinkedHashMap<>(compiled);
        if (!outlivesExit) {
            return;
        }
        boolean exits = false;
        boolean hidesHandlers = false;
        for (byte[] code : compiled.values()) {
            String text = new String(code, StandardCharsets.ISO_8859_1);
            exits |= holdsAny(text, EXITS);
            hidesHandlers |= holdsAny(text, HIDDEN_HANDLERS);
            needsRealEnd |= text.contains("deleteOnExit");
        }
        if (exits && !hidesHandlers) {
            redirect();
        }
    }

    private static boolean holdsAny(String text, List<String> parts) {
        for (String part : parts) {
            if (text.contains(part)) {
                return true;
            }
        }
        return false;
    }

    private void redirect() {
        Set<String> threadClasses = new HashSet<>();
        threadClasses.add(RedirectedClass.THREAD);
        for (Map.Entry<String, byte[]> entry : classes.entrySet()) {
            RedirectedClass parsed = new RedirectedClass(entry.getValue());
            redirected.put(entry.getKey(), parsed);
            if (parsed.superclass().equals(RedirectedClass.THREAD)) {
                threadClasses.add(entry.getKey().replace('.', '/'));
            }
        }
        needsOnlyExitOfRuntime = true;
        for (Map.Entry<String, RedirectedClass> entry : redirected.entrySet()) {
            classes.put(entry.getKey(), entry.getValue().rewrite(threadClasses));
            needsOnlyExitOfRuntime &= entry.getValue().needsOnlyExitOfRuntime();
        }
    }

    boolean isRedirected() {
        return !redirected.isEmpty();
    }

    boolean needsOnlyExitOfRuntime() {
        return needsOnlyExitOfRuntime;
    }

    /** It leaves work for the JVM's shutdown, through a class that otherwise keeps no state. */
    boolean needsRealEnd() {
        return needsRealEnd;
    }

    /** Whether the frame is the program's own, and runs none of its handlers for an Exit.Unwinding. */
    boolean letsExitPass(StackTraceElement frame) {
        RedirectedClass owner = redirected.get(frame.getClassName());
        return owner != null && SolutionLoader.NAME.equals(frame.getClassLoaderName())
                && owner.letsExitPass(frame.getMethodName());
    }
}
