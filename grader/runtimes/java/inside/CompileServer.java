package grader;

import java.io.File;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/** A warm javac that works in memory and runs no code of what it compiles. */
public final class CompileServer {
    private static final int MAX_ERRORS = 5;
    private static final List<String> OPTIONS =
            List.of("-proc:none", "-g", "-implicit:class", "-Xprefer:source", "-XDstringConcat=inline");
    private static final String IMPORTS = "import java.util.*; import java.util.function.*; import java.util.stream.*; "
            + "import java.util.regex.*; import java.math.*; import java.io.*; ";

    private final JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    private StandardJavaFileManager platform = javac.getStandardFileManager(null, Locale.ROOT, StandardCharsets.UTF_8);
    private final Channel channel = new Channel();
    private String openClassPath = "";

    private CompileServer() throws IOException {
    }

    public static void main(String[] args) throws IOException, ClassNotFoundException {
        CompileServer server = new CompileServer();
        server.channel.send(Channel.READY, "", true);
        while (true) {
            byte[] bytes = server.channel.readRequest();
            if (bytes.length == 0) {
                server.channel.send(Channel.READY, "", true);
                continue;
            }
            server.answer(new CompileRequest(bytes));
        }
    }

    /** Gives the errors, or else null once the classes are sent. */
    private List<Diagnostic<? extends JavaFileObject>> attempt(List<SourceFile> sources, List<SourceFile> offered,
            List<String> options, Function<SourcePath, List<Object>> bundler) throws IOException {
        DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
        SourcePath files = new SourcePath(platform, offered);
        try {
            if (!javac.getTask(new StringWriter(), files, diagnostics, options, null, sources).call()) {
                return diagnostics.getDiagnostics();
            }
        } catch (IllegalStateException | StackOverflowError | OutOfMemoryError exhausted) {
            return diagnostics.getDiagnostics();
        }
        channel.send(Channel.ANSWER, bundler.apply(files), true);
        return null;
    }

    private static boolean hasCode(List<Diagnostic<? extends JavaFileObject>> faults, String start) {
        return faults != null && faults.stream().anyMatch(fault -> fault.getCode().startsWith("compiler.err." + start));
    }

    /** Other files are taken as they are needed. Where a class is then missing, all are compiled. */
    private List<Diagnostic<? extends JavaFileObject>> compile(CompileRequest request, List<SourceFile> provided,
            List<String> options) throws IOException {
        String imports = (request.addsImports ? IMPORTS : "") + provided.stream()
                .map(file -> "import " + file.packageName + ".*; ").distinct().collect(Collectors.joining());
        List<SourceFile> all = new ArrayList<>(List.of(new SourceFile(request.entryName, request.entryText, imports)));
        request.companions.forEach((path, text) -> all.add(new SourceFile(path, text, imports)));
        List<SourceFile> offered = new ArrayList<>(all.subList(1, all.size()));
        offered.addAll(provided);

        List<Diagnostic<? extends JavaFileObject>> faults = attempt(all.subList(0, 1), offered, options, SourcePath::bundle);
        if (all.size() == 1 || !hasCode(faults, "cant.")) {
            return faults;
        }
        List<Diagnostic<? extends JavaFileObject>> together = attempt(all, offered, options, SourcePath::bundle);
        return hasCode(together, "duplicate.class") ? faults : together;
    }

    /** Our classes would hide those of other files that javac does not look into, so such files are first tried alone. */
    private List<Diagnostic<? extends JavaFileObject>> compile(CompileRequest request, List<String> options)
            throws IOException {
        List<SourceFile> provided = Provided.files(request.nodes, request.addsImports, false);
        boolean isAlone = request.companions.isEmpty();
        List<Diagnostic<? extends JavaFileObject>> first = compile(request, isAlone ? provided : List.of(), options);
        if (first == null || provided.isEmpty() || isAlone && !hasCode(first, "ref.ambiguous")) {
            return first;
        }
        List<Diagnostic<? extends JavaFileObject>> second = compile(request, isAlone ? List.of() : provided, options);
        return second == null || second.size() <= first.size() ? second : first;
    }

    /** Where the whole does not compile, the tests may still do with a part. */
    private List<Diagnostic<? extends JavaFileObject>> compileTests(TestSources files, List<String> options)
            throws IOException {
        List<Diagnostic<? extends JavaFileObject>> ofWhole = attempt(files.whole, files.offered, options, files::bundle);
        if (ofWhole == null) {
            return null;
        }
        List<Diagnostic<? extends JavaFileObject>> ofPart = attempt(files.needed, files.offered, options, files::bundle);
        return hasCode(ofPart, "cant.") && !hasCode(ofWhole, "duplicate.class") ? ofWhole : ofPart;
    }

    /** The file manager keeps each jar open, which pays as long as the class path stays the same. */
    private void useClassPath(String classPath) throws IOException {
        if (!openClassPath.isEmpty() && !openClassPath.equals(classPath)) {
            platform.close();
            platform = javac.getStandardFileManager(null, Locale.ROOT, StandardCharsets.UTF_8);
        }
        openClassPath = classPath;
        platform.setLocation(StandardLocation.CLASS_PATH, Arrays.stream(classPath.split(":"))
                .filter(entry -> !entry.isEmpty()).map(File::new).collect(Collectors.toList()));
    }

    private void answer(CompileRequest request) throws IOException {
        List<String> options = new ArrayList<>(OPTIONS);
        options.addAll(request.options);
        useClassPath(request.classPath);
        TestSources tests = request.tests.isEmpty() ? null : new TestSources(request);
        List<Diagnostic<? extends JavaFileObject>> faults;
        try {
            faults = tests == null ? compile(request, options) : compileTests(tests, options);
        } catch (IllegalArgumentException badOption) {
            channel.send(Channel.UNUSABLE, badOption.getMessage(), true);
            return;
        }
        if (faults == null) {
            return;
        }
        SourceFile entry = new SourceFile(request.entryName, request.entryText, "");
        List<String> errors = new ArrayList<>();
        for (Diagnostic<? extends JavaFileObject> fault : faults) {
            boolean counts = fault.getKind() == Diagnostic.Kind.ERROR
                    || fault.getKind() != Diagnostic.Kind.NOTE && options.contains("-Werror");
            if (counts && errors.size() < MAX_ERRORS) {
                errors.add((fault.getSource() instanceof SourceFile ? (SourceFile) fault.getSource() : entry).explain(fault));
            }
        }
        if (tests != null) {
            tests.misplacedClass(faults).ifPresent(cause -> errors.add(0, cause));
        }
        // A failure with no error to show is javac running out of stack or heap.
        byte[] text = String.join("\n", errors).getBytes(StandardCharsets.UTF_8);
        channel.send(errors.isEmpty() ? Channel.OUT_OF_MEMORY : Channel.UNUSABLE, new Encoder.Raw(text), !errors.isEmpty());
    }
}
