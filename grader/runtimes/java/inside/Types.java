package grader;

import java.lang.reflect.Array;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedList;
import java.util.List;
import java.util.Locale;

/** How the solution's types answer to the suite's, which are names such as long[]. */
final class Types {
    private Types() {
    }

    static boolean isArray(String suiteType) {
        return suiteType.endsWith("[]");
    }

    static String itemType(String suiteType) {
        return suiteType.substring(0, suiteType.length() - "[]".length());
    }

    /** What is left once every array is opened. */
    static String leafType(String suiteType) {
        return isArray(suiteType) ? suiteType.substring(0, suiteType.indexOf('[')) : suiteType;
    }

    /** Whether it is a node, or arrays of nodes. */
    static boolean holdsNodes(String suiteType) {
        return NodeShape.indexOf(leafType(suiteType)) >= 0;
    }

    static boolean isSolutions(Class<?> type) {
        return type.getClassLoader() instanceof SolutionLoader;
    }

    /** Whether a parameter of this type holds every value of the suite's type. */
    static boolean canHold(Type type, String suiteType) {
        Class<?> raw = rawClass(type);
        if (isArray(suiteType)) {
            boolean isSequence = raw.isArray() || raw.isAssignableFrom(ArrayList.class) || raw == LinkedList.class;
            return isSequence && canHold(itemType(type), itemType(suiteType));
        }
        if (holdsNodes(suiteType)) {
            return isSolutions(raw) && !raw.isArray();
        }
        boolean isLong = raw == long.class || raw == Long.class || raw == BigInteger.class;
        boolean isDouble = raw == double.class || raw == Double.class;
        if (raw == Object.class) {
            return true;
        }
        switch (suiteType) {
            case "int":
                return raw == int.class || raw == Integer.class || isLong || isDouble;
            case "long":
                return isLong;
            case "double":
                return isDouble;
            case "bool":
                return raw == boolean.class || raw == Boolean.class;
            case "string":
            case "char":
                return raw.isAssignableFrom(String.class) || raw == char.class || raw == Character.class;
            default:
                return false;
        }
    }

    /** Whether the first of these types hold the suite's. */
    static boolean canHold(Type[] types, List<String> suiteTypes) {
        boolean holds = types.length >= suiteTypes.size();
        for (int index = 0; holds && index < suiteTypes.size(); index++) {
            holds = canHold(types[index], suiteTypes.get(index));
        }
        return holds;
    }

    /** Two points for each type that is the suite's own, and one for the same items, boxed or in a list. */
    static int likeness(Type[] types, List<String> suiteTypes) {
        int points = 0;
        for (int index = 0; index < suiteTypes.size(); index++) {
            String spelled = types[index].getTypeName().replace("java.lang.", "").toLowerCase(Locale.ROOT);
            String wanted = suiteTypes.get(index).replace("bool", "boolean").toLowerCase(Locale.ROOT);
            points += spelled.equals(wanted) ? 2 : spelled.contains(leafType(wanted)) ? 1 : 0;
        }
        return points;
    }

    static Class<?> rawClass(Type type) {
        if (type instanceof Class) {
            return (Class<?>) type;
        }
        if (type instanceof ParameterizedType) {
            return (Class<?>) ((ParameterizedType) type).getRawType();
        }
        if (type instanceof GenericArrayType) {
            return Array.newInstance(rawClass(itemType(type)), 0).getClass();
        }
        return type instanceof WildcardType ? rawClass(((WildcardType) type).getUpperBounds()[0]) : Object.class;
    }

    static Type itemType(Type type) {
        if (type instanceof ParameterizedType) {
            Type[] arguments = ((ParameterizedType) type).getActualTypeArguments();
            return arguments.length > 0 ? arguments[0] : Object.class;
        }
        if (type instanceof GenericArrayType) {
            return ((GenericArrayType) type).getGenericComponentType();
        }
        // Kotlin declares a List<List<Long>> as a List<? extends List<Long>>.
        if (type instanceof WildcardType) {
            return itemType(((WildcardType) type).getUpperBounds()[0]);
        }
        return rawClass(type).isArray() ? rawClass(type).getComponentType() : Object.class;
    }

    /** The same class among a case's own. */
    static Class<?> within(ClassLoader loader, Class<?> type) throws ClassNotFoundException {
        return isSolutions(type) ? Class.forName(type.getName(), false, loader) : type;
    }

    static Class<?>[] within(ClassLoader loader, Class<?>[] types) throws ClassNotFoundException {
        Class<?>[] own = new Class<?>[types.length];
        for (int index = 0; index < types.length; index++) {
            own[index] = within(loader, types[index]);
        }
        return own;
    }
}
