package grader;

import java.lang.reflect.Constructor;
import java.lang.reflect.Method;

/** What one case works with, and how far it has come. */
final class CaseRun {
    final SolutionLoader loader;
    final Decoder request;
    private long callNanos;

    private int callNumber;
    private String callName;

    CaseRun(SolutionLoader loader, byte[] request) {
        this.loader = loader;
        this.request = new Decoder(request, loader);
    }

    long callNanos() {
        return callNanos;
    }

    Object invoke(Method method, Object receiver, Object[] arguments) throws ReflectiveOperationException {
        long started = System.nanoTime();
        Object result = method.invoke(receiver, arguments);
        callNanos += System.nanoTime() - started;
        return result;
    }

    Object construct(Constructor<?> constructor, Object outer, Object[] arguments) throws ReflectiveOperationException {
        long started = System.nanoTime();
        Object made = Instances.construct(constructor, outer, arguments);
        callNanos += System.nanoTime() - started;
        return made;
    }

    void startCall(int number, String name) {
        callNumber = number;
        callName = name;
    }

    /** For the start of an error's message. Empty unless the case is a sequence of calls. */
    String place() {
        return callName == null ? "" : "call " + callNumber + " (" + callName + "): ";
    }
}
