package grader;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** A method to call, found in the compiled classes without running any of their code. */
final class Target {
    private static final int MAX_LISTED = 10;
    /** A function of the wanted name uses the class Solution, and so comes before its method. */
    private static final boolean HAS_WRAPPER = Assignment.variable("GRADER_WRAPPER") != null;

    final Signature wanted;
    final Type[] parameterTypes;
    final Type returnType;

    private final Class<?> owner;
    private final Method pattern;
    /** The same, or the method that adds its default arguments. */
    private final Method called;
    private final int rank;

    private Target(Signature wanted, Class<?> owner, Method method, Method called) {
        this.wanted = wanted;
        this.owner = owner;
        this.called = called;
        pattern = method;
        parameterTypes = method.getGenericParameterTypes();
        returnType = method.getGenericReturnType();
        rank = rank();
    }

    /** In any class that can be made with no arguments, or static. Returns null if no method fits. */
    static Target findFunction(SolutionLoader loader, Collection<String> classes, Signature wanted)
            throws ClassNotFoundException {
        Target best = null;
        for (String className : classes) {
            Class<?> owner = loader.loadClass(className);
            for (Method method : methodsOf(owner)) {
                if (KotlinCalls.isNamed(method, wanted.name)
                        && (Modifier.isStatic(method.getModifiers()) || Instances.plainConstructorOf(owner) != null)) {
                    best = better(best, wanted, owner, method);
                }
            }
        }
        return best;
    }

    /** One that the class has from the library or an interface counts only if none of its own fits. Null if none does. */
    static Target findMethod(Class<?> owner, Signature wanted) {
        Target best = null;
        for (Method method : methodsOf(owner)) {
            best = better(best, wanted, owner, method);
        }
        for (Method method : best == null ? owner.getMethods() : new Method[0]) {
            best = Modifier.isPublic(method.getDeclaringClass().getModifiers()) || Types.isSolutions(method.getDeclaringClass())
                    ? better(best, wanted, owner, method) : best;
        }
        return best;
    }

    private static List<Method> methodsOf(Class<?> owner) {
        List<Method> methods = new ArrayList<>();
        for (Class<?> level = owner; level != null && Types.isSolutions(level); level = level.getSuperclass()) {
            methods.addAll(List.of(level.getDeclaredMethods()));
        }
        return methods;
    }

    private static Target better(Target best, Signature wanted, Class<?> owner, Method method) {
        if (!KotlinCalls.isNamed(method, wanted.name) || method.isSynthetic()
                || !Types.canHold(method.getGenericParameterTypes(), wanted.parameters)) {
            return best;
        }
        int given = wanted.parameters.size();
        Method called = method.getParameterCount() == given ? method : KotlinCalls.withDefaults(method, given);
        Target other = called == null ? null : new Target(wanted, owner, method, called);
        return other != null && (best == null || other.rank > best.rank) ? other : best;
    }

    /** Among several that fit: by its class, then public, then with no more parameters, then with the suite's very types. */
    private int rank() {
        boolean isSolution = owner.getSimpleName().equals("Solution");
        int merits = 0;
        for (boolean merit : new boolean[] {
            HAS_WRAPPER && !isSolution && returnType != void.class, isSolution, Modifier.isPublic(owner.getModifiers()),
            owner.getEnclosingClass() == null, Modifier.isPublic(pattern.getModifiers()), called == pattern,
        }) {
            merits = 2 * merits + (merit ? 1 : 0);
        }
        return merits * (2 * wanted.parameters.size() + 1) + Types.likeness(parameterTypes, wanted.parameters);
    }

    /** The message for when none fits. `found` has the likeliest first. */
    static UnusableException noneFits(String what, String wanted, List<String> found) {
        String listed = String.join("\n        ", found.subList(0, Math.min(found.size(), MAX_LISTED)));
        listed = Provided.unqualify(listed.replaceAll("java\\.(lang|util)\\.", ""));
        return new UnusableException("no " + what + " fits the suite\nwanted: " + wanted + "\nfound:  "
                + (found.isEmpty() ? "no " + what + " at all" : listed));
    }

    static List<String> listMethods(ClassLoader loader, Collection<String> classes, String name, boolean needsPlainConstructor)
            throws ClassNotFoundException {
        List<String> found = new ArrayList<>();
        for (String className : classes) {
            for (Method method : loader.loadClass(className).getDeclaredMethods()) {
                if (!method.isSynthetic()) {
                    String text = method.toGenericString();
                    if (needsPlainConstructor && !Modifier.isStatic(method.getModifiers())
                            && Instances.plainConstructorOf(method.getDeclaringClass()) == null) {
                        text += ", whose class needs a constructor that takes nothing";
                    }
                    found.add(method.getName().equals(name) ? 0 : found.size(), text);
                }
            }
        }
        return found;
    }

    /** The method in a case's own classes. */
    Method methodIn(ClassLoader loader) throws ReflectiveOperationException {
        Method method = Class.forName(pattern.getDeclaringClass().getName(), true, loader)
                .getDeclaredMethod(called.getName(), Types.within(loader, called.getParameterTypes()));
        method.setAccessible(true);
        return method;
    }

    /** Null for a static method. */
    Object receiverIn(ClassLoader loader) throws ReflectiveOperationException {
        return Modifier.isStatic(pattern.getModifiers()) ? null : Instances.make(loader.loadClass(owner.getName()));
    }

    /** All that the method takes, which may be more than the suite gives. */
    Object[] allArguments(Object receiver, Object[] given) {
        return called == pattern ? given : KotlinCalls.defaultArguments(pattern, receiver, given);
    }
}
