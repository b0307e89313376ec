package grader;

import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** Reads a case's arguments and writes its results, with the nodes that they link to. It never recurses along a link. */
final class NodeTable {
    private final NodeClasses classes;
    private final NodeClass.Loaded[] loaded;
    private final Decoder request;
    private final Encoder reply = new Encoder();
    private Object[] given;

    private final Map<Object, Integer> origins = new IdentityHashMap<>();
    /** Of the result that is being written. */
    private Map<Object, Integer> rowOfNode = new IdentityHashMap<>();
    private final List<Object> nodeOfRow = new ArrayList<>();
    private final List<Integer> classOfRow = new ArrayList<>();
    private final Encoder rows = new Encoder();
    private int rowsWritten;

    /** Reads the request up to its first argument or call. `receiver` serves as the outer instance of inner classes. */
    NodeTable(NodeClasses classes, CaseRun run, Object receiver) throws ReflectiveOperationException {
        this.classes = classes;
        request = run.request;
        loaded = new NodeClass.Loaded[NodeShape.ALL.size()];
        for (int index = 0; index < loaded.length; index++) {
            loaded[index] = classes.get(index) == null ? null : classes.get(index).new Loaded(run.loader);
        }
        if (loaded.length > 0) {
            readNodes(receiver);
            reply.startArray(2);
        }
    }

    private void readNodes(Object receiver) throws ReflectiveOperationException {
        Object[] made = new Object[request.readLength()];
        int firstRow = request.position();
        // Until all are made, every link reads as null.
        given = new Object[made.length];
        for (int row = 0; row < made.length; row++) {
            request.readLength();
            int kind = request.readIndex();
            made[row] = loaded[kind].make(readFields(kind), receiver);
        }
        given = made;
        request.returnTo(firstRow);
        for (Object node : given) {
            request.readLength();
            int kind = request.readIndex();
            Object[] values = readFields(kind);
            for (int index = 0; index < values.length; index++) {
                loaded[kind].fields[index].set(node, values[index]);
            }
        }
    }

    private Object[] readFields(int kind) throws ClassNotFoundException {
        return read(classes.get(kind).fieldTypes, NodeShape.ALL.get(kind).fieldTypes);
    }

    /** The next values of the request, one for each of the suite's types. */
    Object[] read(Type[] types, List<String> suiteTypes) throws ClassNotFoundException {
        Object[] values = new Object[suiteTypes.size()];
        for (int index = 0; index < values.length; index++) {
            values[index] = request.read(types[index], Types.holdsNodes(suiteTypes.get(index)) ? given : null);
        }
        return values;
    }

    void startResults(int count) {
        reply.startArray(count);
    }

    void addResult(Object value, String suiteType) {
        add(reply, value, suiteType);
    }

    /** Writes the nodes of the results so far as they are now, since a later call may change them. */
    void recordNodes() throws IllegalAccessException {
        if (rowsWritten == nodeOfRow.size()) {
            return;
        }
        for (int row = origins.size(); row < given.length; row++) {
            origins.put(given[row], row);
        }
        for (; rowsWritten < nodeOfRow.size(); rowsWritten++) {
            Object node = nodeOfRow.get(rowsWritten);
            int kind = classOfRow.get(rowsWritten);
            List<String> suiteTypes = NodeShape.ALL.get(kind).fieldTypes;
            rows.startArray(2 + suiteTypes.size());
            rows.add(kind);
            rows.add(origins.getOrDefault(node, -1));
            for (int index = 0; index < suiteTypes.size(); index++) {
                Object value = loaded[kind].fields[index].get(node);
                // LeetCode's own constructors leave a node's children null.
                add(rows, value == null && Types.isArray(suiteTypes.get(index)) ? List.of() : value, suiteTypes.get(index));
            }
        }
        rowOfNode = new IdentityHashMap<>();
    }

    byte[] finish() throws IllegalAccessException {
        if (loaded.length > 0) {
            recordNodes();
            reply.startArray(rowsWritten);
            reply.append(rows);
        }
        return reply.bytes();
    }

    private void add(Encoder out, Object value, String suiteType) {
        if (suiteType.equals("void")) {
            out.addNull();
        } else if (!Types.holdsNodes(suiteType)) {
            out.add(value);
        } else if (!Types.isArray(suiteType)) {
            addLink(out, value, NodeShape.indexOf(suiteType));
        } else {
            addLinks(out, value, Types.itemType(suiteType));
        }
    }

    private void addLinks(Encoder out, Object value, String itemType) {
        Object items = Encoder.itemsOf(value);
        if (!(items instanceof Object[])) {
            out.addForeignObject(value);
            return;
        }
        out.startArray(((Object[]) items).length);
        for (Object item : (Object[]) items) {
            add(out, item, itemType);
        }
    }

    private void addLink(Encoder out, Object node, int kind) {
        if (node == null) {
            out.addNull();
        } else if (loaded[kind] == null || !loaded[kind].type.isInstance(node)) {
            out.addForeignObject(node);
        } else {
            if (rowOfNode.putIfAbsent(node, nodeOfRow.size()) == null) {
                nodeOfRow.add(node);
                classOfRow.add(kind);
            }
            out.add(rowOfNode.get(node));
        }
    }
}
