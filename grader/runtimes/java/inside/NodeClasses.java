package grader;

import java.lang.reflect.Type;
import java.util.Collection;
import java.util.List;

/** The suite's node classes. Each is the class that the compiler took its name to mean in the solution's signatures. */
final class NodeClasses {
    private final NodeClass[] classes = new NodeClass[NodeShape.ALL.size()];

    /** Null for one that is only ever returned, by a solution that has no such class. */
    NodeClass get(int index) {
        return classes[index];
    }

    void learnFrom(Type[] types, List<String> suiteTypes) throws UnusableException {
        for (int index = 0; index < suiteTypes.size(); index++) {
            learnFrom(types[index], suiteTypes.get(index));
        }
    }

    void learnFrom(Type type, String suiteType) throws UnusableException {
        if (!Types.holdsNodes(suiteType) || !Types.canHold(type, suiteType)) {
            return;
        }
        if (Types.isArray(suiteType)) {
            learnFrom(Types.itemType(type), Types.itemType(suiteType));
            return;
        }
        int index = NodeShape.indexOf(suiteType);
        if (classes[index] == null) {
            classes[index] = new NodeClass(NodeShape.ALL.get(index), Types.rawClass(type));
            learnFrom(classes[index].fieldTypes, NodeShape.ALL.get(index).fieldTypes);
        }
    }

    /** For those that no signature shows, such as one returned as an Object. The file's own come first. */
    void learnByName(SolutionLoader loader, Collection<String> ownClasses) throws UnusableException, ClassNotFoundException {
        for (NodeShape shape : NodeShape.ALL) {
            for (String name : ownClasses) {
                if (name.equals(shape.name) || name.endsWith("." + shape.name) || name.endsWith("$" + shape.name)) {
                    learnFrom(loader.loadClass(name), shape.name);
                }
            }
            String provided = Provided.PACKAGE + "." + shape.name;
            if (loader.defines(provided)) {
                learnFrom(loader.loadClass(provided), shape.name);
            }
        }
    }
}
