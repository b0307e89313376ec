package grader;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import javax.tools.Diagnostic;
import javax.tools.JavaFileObject;

/** Chooses which of a student's files are compiled with the teacher's unit tests, wherever they lie. */
final class TestSources {
    /** No class of a student's may stand in for one of these. */
    private static final List<String> RESERVED = List.of(
            "org.junit.", "junit.framework.", "org.opentest4j.", "org.assertj.", "org.hamcrest.", "org.mockito.", "grader.");
    private static final Pattern TEST_IMPORT = Pattern.compile("import\\s+(?:static\\s+)?(?:org\\.junit|junit|org\\.testng)\\.");
    /** A student's class of such a name would come before the one that a test imports with a star. */
    private static final List<String> USUAL_CLASSES = List.of(
            "org.junit.Test", "org.junit.Assert", "org.junit.jupiter.api.Test", "org.junit.jupiter.api.Assertions");

    /** All that javac may take, with one file for each name. */
    final List<SourceFile> offered = new ArrayList<>();
    /** Those but for the student's own tests. */
    final List<SourceFile> whole = new ArrayList<>();
    /** The tests, and the classes that they name in a string, as for Class.forName. */
    final List<SourceFile> needed = new ArrayList<>();
    private final CompileRequest request;

    TestSources(CompileRequest request) {
        this.request = request;
        Map<String, String> texts = new LinkedHashMap<>(request.companions);
        texts.put(request.entryPath, request.entryText);
        List<String> paths = new ArrayList<>(texts.keySet());
        paths.sort(Comparator.comparing(this::rankOf).thenComparing(path -> path.split("/").length)
                .thenComparing(Comparator.naturalOrder()));
        StringBuilder teachers = new StringBuilder();
        Set<String> names = new HashSet<>();
        for (String path : paths) {
            String text = texts.get(path);
            boolean isTeachers = request.provided.contains(path);
            SourceFile file = new SourceFile(path, text, isTeachers ? explicitImports(text) : "");
            String name = file.binaryName();
            boolean isNew = names.add(name) || isTest(path);
            if (!isNew || name.endsWith("-info") || !isTeachers && isReserved(name)) {
                continue;
            }
            teachers.append(isTeachers ? text : "");
            boolean isNeeded = isTest(path) || teachers.indexOf('"' + name + '"') >= 0;
            offered.add(file);
            if (isNeeded) {
                needed.add(file);
            }
            if (isNeeded || isTeachers || !liesIn(path, "src/test/") && !TEST_IMPORT.matcher(text).find()) {
                whole.add(file);
            }
        }
    }

    private static boolean liesIn(String path, String folder) {
        return ("/" + path).contains("/" + folder);
    }

    private static boolean isReserved(String className) {
        return RESERVED.stream().anyMatch(className::startsWith);
    }

    private boolean isTest(String path) {
        return request.provided.contains(path)
                && request.tests.stream().anyMatch(test -> path.equals(test) || path.startsWith(test + "/"));
    }

    /** Of several files for one class, the lowest counts. */
    private int rankOf(String path) {
        if (request.provided.contains(path)) {
            return isTest(path) ? 0 : 1;
        }
        if (liesIn(path, "src/test/")) {
            return 5;
        }
        if (path.startsWith("src/main/")) {
            return 2;
        }
        return path.startsWith("src/") || !path.contains("/") ? 3 : 4;
    }

    private String explicitImports(String text) {
        StringBuilder imports = new StringBuilder();
        for (String name : USUAL_CLASSES) {
            int dot = name.lastIndexOf('.');
            String simple = name.substring(dot + 1);
            boolean isDefinedOtherwise = Pattern.compile("(?:\\.|class\\s+)" + simple + "\\b[^.]").matcher(text).find()
                    || imports.indexOf("." + simple + ";") >= 0
                    || request.provided.stream().anyMatch(path -> liesIn(path, simple + ".java"));
            if (!isDefinedOtherwise && text.contains("import " + name.substring(0, dot) + ".*;")) {
                imports.append("import " + name + "; ");
            }
        }
        return imports.toString();
    }

    /** An editor often adds a package line, and javac then only says that it cannot find the class. */
    Optional<String> misplacedClass(List<Diagnostic<? extends JavaFileObject>> faults) {
        return whole.stream()
                .filter(file -> !request.provided.contains(file.fileName))
                .filter(file -> faults.stream().anyMatch(fault -> fault.getSource() instanceof SourceFile
                        && request.provided.contains(((SourceFile) fault.getSource()).fileName)
                        && ((SourceFile) fault.getSource()).looksElsewhereFor(file, fault)))
                .map(file -> file.fileName + (file.packageName.isEmpty() ? " has no package line, and the tests need one"
                        : " is in the package " + file.packageName + ", where the tests do not look for it"))
                .findFirst();
    }

    /** The classes and their code in turn, and then the index of the tests. */
    List<Object> bundle(SourcePath output) {
        List<Object> bundle = new ArrayList<>();
        StringBuilder index = new StringBuilder();
        List<Object> all = output.bundle();
        for (int at = 0; at < all.size(); at += 2) {
            String name = (String) all.get(at);
            String path = output.sourceOf(name);
            if (request.provided.contains(path) || !isReserved(name)) {
                bundle.addAll(all.subList(at, at + 2));
            }
            if (isTest(path)) {
                index.append(name + "\0" + path + "\0");
            }
        }
        bundle.addAll(List.of(TestRun.INDEX, new Encoder.Raw(index.toString().getBytes(StandardCharsets.UTF_8))));
        return bundle;
    }
}
