package grader;

import java.lang.reflect.Method;
import java.util.Collection;

/** A case that calls one function. */
final class FunctionCall implements Entry {
    private final Target target;
    private final NodeClasses nodeClasses = new NodeClasses();
    /** The parameter that belongs to the answer, or -1. */
    private final int resultIndex = Integer.parseInt(Assignment.variable("GRADER_RESULT", "-1"));

    FunctionCall(SolutionLoader loader, Collection<String> classes, Signature wanted)
            throws ClassNotFoundException, UnusableException {
        target = Target.findFunction(loader, classes, wanted);
        if (target == null) {
            throw Target.noneFits(KotlinCalls.APPLY ? "function" : "method", Assignment.variable("GRADER_SIGNATURE"),
                    Target.listMethods(loader, classes, wanted.name, true));
        }
        nodeClasses.learnFrom(target.parameterTypes, wanted.parameters);
        nodeClasses.learnFrom(target.returnType, wanted.returns);
        nodeClasses.learnByName(loader, classes);
    }

    @Override
    public byte[] answer(CaseRun run) throws ReflectiveOperationException {
        Method method = target.methodIn(run.loader);
        Object receiver = target.receiverIn(run.loader);
        run.request.readLength();
        NodeTable values = new NodeTable(nodeClasses, run, receiver);
        Object[] given = values.read(target.parameterTypes, target.wanted.parameters);
        Object returned = run.invoke(method, receiver, target.allArguments(receiver, given));
        if (resultIndex < 0) {
            values.addResult(returned, target.wanted.returns);
        } else {
            values.startResults(2);
            values.addResult(returned, target.wanted.returns);
            values.addResult(given[resultIndex], target.wanted.parameters.get(resultIndex));
        }
        return values.finish();
    }
}
