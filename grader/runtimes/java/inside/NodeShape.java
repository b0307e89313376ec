package grader;

import java.util.ArrayList;
import java.util.List;

/** A node class as the suite describes it. */
final class NodeShape {
    static final List<NodeShape> ALL = parseAll(Assignment.variable("GRADER_NODES", ""));

    final String name;
    final List<String> fieldNames = new ArrayList<>();
    final List<String> fieldTypes = new ArrayList<>();

    private NodeShape(String[] words) {
        name = words[0];
        for (int index = 1; index < words.length; index++) {
            String[] field = words[index].split(":");
            fieldNames.add(field[0]);
            fieldTypes.add(field[1]);
        }
    }

    /** Its place among the suite's, or -1. */
    static int indexOf(String name) {
        int index = ALL.size() - 1;
        while (index >= 0 && !ALL.get(index).name.equals(name)) {
            index--;
        }
        return index;
    }

    /** From text such as "ListNode val:int next:ListNode;Node val:int neighbors:Node[]". */
    static List<NodeShape> parseAll(String text) {
        List<NodeShape> all = new ArrayList<>();
        for (String one : text.isEmpty() ? new String[0] : text.split(";")) {
            all.add(new NodeShape(one.split(" ")));
        }
        return all;
    }
}
