package grader;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.List;

/** The class that stands for one of the suite's node classes, found without running any of its code. */
final class NodeClass {
    /** In the suite's order. */
    final Type[] fieldTypes;

    private final Class<?> pattern;
    private final Field[] patternFields;
    /** Null where none is of use. */
    private final Constructor<?> patternConstructor;

    /** The same class among a case's own. */
    final class Loaded {
        final Class<?> type;
        final Field[] fields = new Field[patternFields.length];

        private Constructor<?> constructor;
        private Object outer;

        Loaded(ClassLoader loader) throws ReflectiveOperationException {
            type = Types.within(loader, pattern);
            for (int index = 0; index < fields.length; index++) {
                Field field = patternFields[index];
                fields[index] = Types.within(loader, field.getDeclaringClass()).getDeclaredField(field.getName());
                fields[index].setAccessible(true);
            }
            constructor = patternConstructor == null ? null : Instances.within(loader, patternConstructor);
        }

        /** A constructor runs where one can, so that fields which the suite does not know get their first values. */
        Object make(Object[] values, Object receiver) throws ReflectiveOperationException {
            if (constructor == null) {
                return Instances.allocate(type);
            }
            if (outer == null && Instances.isInner(type)) {
                Class<?> enclosing = type.getEnclosingClass();
                outer = enclosing.isInstance(receiver) ? receiver : Instances.allocate(enclosing);
            }
            try {
                return Instances.construct(constructor, outer, values);
            } catch (InvocationTargetException refused) {
                // It may insist on links, which are not there yet.
                constructor = null;
                return Instances.allocate(type);
            }
        }
    }

    NodeClass(NodeShape shape, Class<?> type) throws UnusableException {
        pattern = type;
        if (Modifier.isAbstract(type.getModifiers()) || type.getSuperclass().getName().equals("java.lang.Record")) {
            throw new UnusableException("its " + type.getSimpleName() + " must be a plain class, whose fields can be set");
        }
        patternFields = new Field[shape.fieldNames.size()];
        fieldTypes = new Type[patternFields.length];
        for (int index = 0; index < patternFields.length; index++) {
            Field field = fieldOf(type, shape.fieldNames.get(index));
            if (field == null || !Types.canHold(field.getGenericType(), shape.fieldTypes.get(index))) {
                throw new UnusableException("its class " + type.getSimpleName() + " lacks a field of the suite's " + shape.name
                        + "\nwanted: " + shape.fieldTypes.get(index) + " " + shape.fieldNames.get(index));
            }
            patternFields[index] = field;
            fieldTypes[index] = field.getGenericType();
        }
        patternConstructor = Provided.owns(type.getName()) ? null : chooseConstructor();
    }

    private static Field fieldOf(Class<?> type, String name) {
        for (Class<?> level = type; Types.isSolutions(level); level = level.getSuperclass()) {
            for (Field field : level.getDeclaredFields()) {
                if (field.getName().equals(name) && !Modifier.isStatic(field.getModifiers())) {
                    return field;
                }
            }
        }
        return null;
    }

    /** The shortest that takes the first fields, as the sites call it; or else one that takes nothing. */
    private Constructor<?> chooseConstructor() {
        Constructor<?> best = null;
        int bestCost = Integer.MAX_VALUE;
        for (Constructor<?> constructor : pattern.getDeclaredConstructors()) {
            List<Type> types = List.of(Instances.parametersOf(constructor));
            boolean fits = !constructor.isSynthetic() && types.size() <= fieldTypes.length;
            for (int index = 0; fits && index < types.size(); index++) {
                fits = Types.rawClass(types.get(index)) == patternFields[index].getType();
            }
            int cost = types.isEmpty() ? fieldTypes.length + 1 : types.size();
            if (fits && cost < bestCost) {
                best = constructor;
                bestCost = cost;
            }
        }
        return best;
    }
}
