package grader;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What the judge asks of a warm compiler. The answer is the name and the code of each class, in turn. */
final class CompileRequest {
    private final String entryName;
    private final String entryText;
    private final boolean addsImports;
    /** Within the submission. */
    private final String entryPath;
    /** The text of the submission's other files, by their paths. */
    private final Map<String, String> companions = new LinkedHashMap<>();
    private final List<String> options;
    /** The suite's node classes, for NodeShape. */
    private final String nodes;
    /** Empty where there are no libraries. */
    private final String classPath;

    CompileRequest(byte[] bytes) throws ClassNotFoundException {
        Decoder request = new Decoder(bytes);
        request.readLength();
        entryName = request.readText();
        entryText = request.readText();
        addsImports = (Boolean) request.read(Boolean.class);
        String[] others = (String[]) request.read(String[].class);
        entryPath = others[0];
        for (int index = 1; index < others.length; index += 2) {
            companions.put(others[index], others[index + 1]);
        }
        options = List.of((String[]) request.read(String[].class));
        nodes = request.readText();
        classPath = request.readText();
    }

    String entryName() {
        return entryName;
    }

    String entryText() {
        return entryText;
    }

    boolean addsImports() {
        return addsImports;
    }

    String entryPath() {
        return entryPath;
    }

    Map<String, String> companions() {
        return companions;
    }

    List<String> options() {
        return options;
    }

    String classPath() {
        return classPath;
    }

    String nodes() {
        return nodes;
    }
}
