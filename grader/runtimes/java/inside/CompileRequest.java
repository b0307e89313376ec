package grader;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What the judge asks of a warm compiler. The answer is the name and the code of each class, in turn. */
final class CompileRequest {
    final String entryName;
    final String entryText;
    final boolean addsImports;
    /** Within the submission. */
    final String entryPath;
    /** The text of the submission's other files, by their paths. */
    final Map<String, String> companions = new LinkedHashMap<>();
    final List<String> options;
    /** The suite's node classes, for NodeShape. */
    final String nodes;
    /** The files and folders of unit tests. Empty for any other task. */
    final List<String> tests;
    /** The paths of the teacher's files. */
    final List<String> provided;
    /** Empty where there are no libraries. */
    final String classPath;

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
        tests = List.of((String[]) request.read(String[].class));
        provided = List.of((String[]) request.read(String[].class));
        classPath = request.readText();
    }
}
