package grader;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.Arrays;

/** Makes objects of the solution's classes. */
final class Instances {
    private static Object unsafe;
    private static Method allocateInstance;

    private Instances() {
    }

    static boolean isInner(Class<?> type) {
        return type.isMemberClass() && !Modifier.isStatic(type.getModifiers());
    }

    /** As the source declares them: without the outer instance of an inner class. */
    static Type[] parametersOf(Constructor<?> constructor) {
        Type[] types = constructor.getGenericParameterTypes();
        boolean hasOuter = isInner(constructor.getDeclaringClass()) && types.length == constructor.getParameterCount();
        return hasOuter ? Arrays.copyOfRange(types, 1, types.length) : types;
    }

    /** Whether it is concrete, and any outer instance can be made. */
    static boolean isConstructible(Class<?> type) {
        return !Modifier.isAbstract(type.getModifiers())
                && (!isInner(type) || plainConstructorOf(type.getEnclosingClass()) != null);
    }

    /** One that takes nothing, or for an inner class only its outer instance. Null if there is none. */
    static Constructor<?> plainConstructorOf(Class<?> type) {
        for (Constructor<?> constructor : isConstructible(type) ? type.getDeclaredConstructors() : new Constructor<?>[0]) {
            if (constructor.getParameterCount() == (isInner(type) ? 1 : 0)) {
                return constructor;
            }
        }
        return null;
    }

    /** The same constructor among a case's own classes. */
    static Constructor<?> within(ClassLoader loader, Constructor<?> pattern) throws ReflectiveOperationException {
        Constructor<?> constructor = Types.within(loader, pattern.getDeclaringClass())
                .getDeclaredConstructor(Types.within(loader, pattern.getParameterTypes()));
        constructor.setAccessible(true);
        return constructor;
    }

    static Object make(Class<?> type) throws ReflectiveOperationException {
        Field instance = KotlinCalls.instanceField(type);
        if (instance != null) {
            instance.setAccessible(true);
            return instance.get(null);
        }
        Constructor<?> constructor = plainConstructorOf(type);
        constructor.setAccessible(true);
        return construct(constructor, outerFor(type), new Object[0]);
    }

    /** Null unless the class is inner. */
    static Object outerFor(Class<?> type) throws ReflectiveOperationException {
        return isInner(type) ? make(type.getEnclosingClass()) : null;
    }

    /** With as many of the arguments as it takes. `outer` is null unless the class is inner. */
    static Object construct(Constructor<?> constructor, Object outer, Object[] arguments) throws ReflectiveOperationException {
        Object[] all = new Object[constructor.getParameterCount()];
        int first = outer == null ? 0 : 1;
        System.arraycopy(arguments, 0, all, first, all.length - first);
        if (outer != null) {
            all[0] = outer;
        }
        return constructor.newInstance(all);
    }

    /** Runs no constructor. */
    static Object allocate(Class<?> type) throws ReflectiveOperationException {
        if (unsafe == null) {
            Field instance = Class.forName("sun.misc.Unsafe").getDeclaredField("theUnsafe");
            instance.setAccessible(true);
            allocateInstance = instance.getType().getMethod("allocateInstance", Class.class);
            unsafe = instance.get(null);
        }
        return allocateInstance.invoke(unsafe, type);
    }
}
