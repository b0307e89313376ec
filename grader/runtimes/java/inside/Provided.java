package grader;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * The source of the classes that LeetCode provides. Solutions see them through an import on demand, which both
 * languages rank below a class of the file's own.
 */
final class Provided {
    static final String PACKAGE = "grader.provided";
    private static final String PAIR_PACKAGE = "javafx.util";

    /** LeetCode has these in every problem. */
    private static final String USUAL_NODES = "ListNode val:int next:ListNode;TreeNode val:int left:TreeNode right:TreeNode";
    private static final Map<String, String> JAVA_SCALARS = Map.of("bool", "boolean", "string", "String");
    /** Its hash is that of JavaFX, on which the order of a HashMap depends. */
    private static final String PAIR = String.join("\n",
            "package " + PAIR_PACKAGE + ";",
            "import java.util.Objects;",
            "public class Pair<K, V> {",
            "    private final K key;",
            "    private final V value;",
            "    public Pair(K key, V value) { this.key = key; this.value = value; }",
            "    public K getKey() { return key; }",
            "    public V getValue() { return value; }",
            "    @Override public String toString() { return key + \"=\" + value; }",
            "    @Override public int hashCode() { return 31 * (31 * 7 + Objects.hashCode(key)) + Objects.hashCode(value); }",
            "    @Override public boolean equals(Object other) {",
            "        return other instanceof Pair && Objects.equals(key, ((Pair<?, ?>) other).key)",
            "                && Objects.equals(value, ((Pair<?, ?>) other).value);",
            "    }",
            "}");

    private Provided() {
    }

    static boolean owns(String className) {
        return className.startsWith(PACKAGE + ".") || className.equals(PAIR_PACKAGE + ".Pair");
    }

    /** For messages, where our package would mean nothing to the author. */
    static String unqualify(String text) {
        return text.replace(PACKAGE + ".", "");
    }

    /** Kotlin gets the nodes too. On LeetCode they are Java's, whatever the template shows, so links need no null checks. */
    static List<SourceFile> files(String suiteNodes, boolean addsUsual, boolean isForKotlin) {
        List<NodeShape> shapes = NodeShape.parseAll(suiteNodes);
        for (NodeShape usual : NodeShape.parseAll(addsUsual ? USUAL_NODES : "")) {
            if (shapes.stream().noneMatch(shape -> shape.name.equals(usual.name))) {
                shapes.add(usual);
            }
        }
        List<SourceFile> files = new ArrayList<>();
        for (NodeShape shape : shapes) {
            files.add(new SourceFile(shape.name + ".java", javaClass(shape, isForKotlin), ""));
        }
        if (addsUsual && !isForKotlin) {
            files.add(new SourceFile("Pair.java", PAIR, ""));
        }
        return files;
    }

    /** It has a constructor for each number of leading fields, which covers those of every template. */
    private static String javaClass(NodeShape shape, boolean isForKotlin) {
        StringBuilder text = new StringBuilder("package " + PACKAGE + ";\npublic class " + shape.name + " {\n");
        text.append("public " + shape.name + "() {}\n");
        List<String> parameters = new ArrayList<>();
        StringBuilder assignments = new StringBuilder();
        for (int index = 0; index < shape.fieldNames.size(); index++) {
            String name = shape.fieldNames.get(index);
            String type = shape.fieldTypes.get(index);
            boolean isList = Types.isArray(type);
            // Kotlin's templates show a List of children, but an ArrayList of neighbours.
            String list = isForKotlin && !name.equals("children") ? "java.util.ArrayList<" : "java.util.List<";
            String declared = (isList ? list + Types.itemType(type) + ">" : JAVA_SCALARS.getOrDefault(type, type)) + " " + name;
            parameters.add(declared);
            assignments.append("this." + name + " = " + name + "; ");
            text.append("public " + declared + (isList ? " = new java.util.ArrayList<>();\n" : ";\n"));
            text.append("public " + shape.name + "(" + String.join(", ", parameters) + ") { " + assignments + "}\n");
        }
        return text + "}\n";
    }
}
