package grader;

import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** How Kotlin's objects, internal functions and default parameters are called on the JVM. */
final class KotlinCalls {
    static final boolean APPLY = Boolean.getBoolean("grader.kotlin");

    /** Beyond these, a parameter's bit is no longer a constant within the code. */
    private static final int MAX_PARAMETERS = 15;

    private KotlinCalls() {
    }

    /** An entry with another extension was compiled with .kt added to its name. */
    static String ownFileName(String compiledName) {
        String entry = Assignment.variable("GRADER_FILE");
        return APPLY && (entry + ".kt").equals(compiledName) ? entry : compiledName;
    }

    /** An internal member bears the name of its module too. */
    static boolean isNamed(Method method, String name) {
        return method.getName().equals(name)
                || APPLY && Modifier.isPublic(method.getModifiers()) && method.getName().equals(name + "$main");
    }

    /** What holds the one instance of an object or a companion object. Null for any other class. */
    static Field instanceField(Class<?> type) {
        if (!APPLY) {
            return null;
        }
        for (Class<?> holder : new Class<?>[] {type, type.getDeclaringClass()}) {
            for (Field field : holder == null ? new Field[0] : holder.getDeclaredFields()) {
                if (field.getType() == type && Modifier.isStatic(field.getModifiers())
                        && field.getName().equals(holder == type ? "INSTANCE" : type.getSimpleName())) {
                    return field;
                }
            }
        }
        return null;
    }

    /** The method that fills in the parameters after the first `given`. Null unless each has a default. */
    static Method withDefaults(Method method, int given) {
        if (!APPLY || !Types.isSolutions(method.getDeclaringClass()) || method.getParameterCount() > MAX_PARAMETERS) {
            return null;
        }
        List<Class<?>> types = new ArrayList<>(Arrays.asList(method.getParameterTypes()));
        if (!Modifier.isStatic(method.getModifiers())) {
            types.add(0, method.getDeclaringClass());
        }
        int maskSlot = 0;
        for (Class<?> type : types) {
            maskSlot += type == long.class || type == double.class ? 2 : 1;
        }
        types.addAll(List.of(int.class, Object.class));
        String name = method.getName() + "$default";
        SolutionLoader loader = (SolutionLoader) method.getDeclaringClass().getClassLoader();
        String code = loader.fileOf(method.getDeclaringClass().getName())
                .codeOf(name + MethodType.methodType(method.getReturnType(), types).toMethodDescriptorString());
        for (int index = given; index < method.getParameterCount(); index++) {
            if (!code.contains(testOfBit(maskSlot, 1 << index))) {
                return null;
            }
        }
        try {
            return method.getDeclaringClass().getDeclaredMethod(name, types.toArray(new Class<?>[0]));
        } catch (NoSuchMethodException none) {
            return null;
        }
    }

    /** The instructions iload, a push of the constant, iand and ifeq, which come before each default value. */
    private static String testOfBit(int slot, int bit) {
        char[] load = slot <= 3 ? new char[] {(char) (0x1a + slot)} : new char[] {0x15, (char) slot};
        char[] push = bit <= 5 ? new char[] {(char) (0x03 + bit)}
                : bit <= Byte.MAX_VALUE ? new char[] {0x10, (char) bit}
                : new char[] {0x11, (char) (bit >> Byte.SIZE), (char) (bit & 0xff)};
        return new StringBuilder().append(load).append(push).append(new char[] {0x7e, 0x99}).toString();
    }

    /** For the result of withDefaults: the receiver if any, the arguments, zeros for the rest, and their mask. */
    static Object[] defaultArguments(Method method, Object receiver, Object[] given) {
        List<Object> all = new ArrayList<>(Arrays.asList(given));
        int mask = 0;
        for (int index = given.length; index < method.getParameterCount(); index++) {
            Class<?> type = method.getParameterTypes()[index];
            all.add(type.isPrimitive() ? Array.get(Array.newInstance(type, 1), 0) : null);
            mask |= 1 << index;
        }
        if (!Modifier.isStatic(method.getModifiers())) {
            all.add(0, receiver);
        }
        all.add(mask);
        all.add(null);
        return all.toArray();
    }
}
