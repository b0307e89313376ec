package grader;

import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** A case that makes an object and calls its methods in turn. */
final class CallSequence implements Entry {
    private final Signature wanted;
    private final Constructor<?> pattern;
    private final Type[] parameterTypes;
    private final List<Target> targets = new ArrayList<>();
    private final NodeClasses nodeClasses = new NodeClasses();

    /** `wanted` is the constructor, under the name of its class. */
    CallSequence(SolutionLoader loader, Collection<String> classes, Signature wanted, List<Signature> methods)
            throws ClassNotFoundException, UnusableException {
        this.wanted = wanted;
        Class<?> owner = findClass(loader, classes);
        pattern = findConstructor(owner);
        parameterTypes = Instances.parametersOf(pattern);
        nodeClasses.learnFrom(parameterTypes, wanted.parameters);
        for (Signature method : methods) {
            Target target = Target.findMethod(owner, method);
            if (target == null) {
                throw Target.noneFits("method", method + ", in " + wanted.name,
                        Target.listMethods(loader, List.of(owner.getName()), method.name, false));
            }
            targets.add(target);
            nodeClasses.learnFrom(target.parameterTypes, method.parameters);
        }
        for (Target target : targets) {
            nodeClasses.learnFrom(target.returnType, target.wanted.returns);
        }
        nodeClasses.learnByName(loader, classes);
    }

    /** Of several with the name, a top-level one wins. */
    private Class<?> findClass(SolutionLoader loader, Collection<String> classes)
            throws ClassNotFoundException, UnusableException {
        Class<?> best = null;
        List<String> found = new ArrayList<>();
        for (String className : classes) {
            Class<?> type = loader.loadClass(className);
            boolean isNamed = type.getSimpleName().equals(wanted.name);
            if (isNamed && Instances.isConstructible(type) && (best == null || type.getEnclosingClass() == null)) {
                best = type;
            }
            if (!type.isAnonymousClass()) {
                found.add(isNamed ? 0 : found.size(), type.toGenericString());
            }
        }
        if (best == null) {
            throw Target.noneFits("class", "class " + wanted.name, found);
        }
        return best;
    }

    private Constructor<?> findConstructor(Class<?> owner) throws UnusableException {
        Constructor<?> best = null;
        int bestLikeness = -1;
        List<String> found = new ArrayList<>();
        for (Constructor<?> constructor : owner.getDeclaredConstructors()) {
            if (constructor.isSynthetic()) {
                continue;
            }
            Type[] types = Instances.parametersOf(constructor);
            if (types.length == wanted.parameters.size() && Types.canHold(types, wanted.parameters)
                    && Types.likeness(types, wanted.parameters) > bestLikeness) {
                best = constructor;
                bestLikeness = Types.likeness(types, wanted.parameters);
            }
            found.add(constructor.toGenericString());
        }
        if (best == null) {
            throw Target.noneFits("constructor", wanted.name + "(" + String.join(", ", wanted.parameters) + ")", found);
        }
        return best;
    }

    @Override
    public byte[] answer(CaseRun run) throws ReflectiveOperationException {
        run.startCall(0, wanted.name);
        int calls = run.request.readLength() - (NodeShape.ALL.isEmpty() ? 1 : 2);
        Constructor<?> constructor = Instances.within(run.loader, pattern);
        Object outer = Instances.outerFor(constructor.getDeclaringClass());
        NodeTable values = new NodeTable(nodeClasses, run, outer);
        run.request.readLength();
        Object receiver = run.construct(constructor, outer, values.read(parameterTypes, wanted.parameters));

        Method[] methods = new Method[targets.size()];
        values.startResults(calls);
        for (int call = 1; call <= calls; call++) {
            run.request.readLength();
            int index = run.request.readIndex();
            Target target = targets.get(index);
            run.startCall(call, target.wanted.name);
            if (methods[index] == null) {
                methods[index] = target.methodIn(run.loader);
            }
            Object[] given = values.read(target.parameterTypes, target.wanted.parameters);
            Object returned = run.invoke(methods[index], receiver, target.allArguments(receiver, given));
            values.addResult(returned, target.wanted.returns);
            values.recordNodes();
        }
        return values.finish();
    }
}
