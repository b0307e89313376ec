package grader;

import java.io.IOException;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/**
 * A warm javac that works in memory and runs no code of what it compiles. A request is a file's
 * name, its text, whether to add imports, the student's other files, and whether to compile all of
 * those. The answer is the classes.
 */
public final class CompileServer {
    private static final int MAX_ERRORS = 5;
    private static final List<String> OPTIONS =
            List.of("-proc:none", "-g", "-nowarn", "-Xlint:none", "-implicit:class", "-XDstringConcat=inline");

    private final JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    private final StandardJavaFileManager platform = javac.getStandardFileManager(null, Locale.ROOT, StandardCharsets.UTF_8);
    private final Channel channel = new Channel();

    private CompileServer() throws IOException {
        platform.setLocation(StandardLocation.CLASS_PATH, List.of());
    }

    public static void main(String[] args) throws IOException {
        CompileServer server = new CompileServer();
        server.channel.send(Channel.READY, "", true);
        while (true) {
            Decoder request = new Decoder(server.channel.readRequest());
            request.readLength();
            String fileName = request.readText();
            String text = request.readText();
            boolean addsImports = (Boolean) request.read(Boolean.class);
            String[] others = (String[]) request.read(String[].class);
            List<SourceFile> companions = new ArrayList<>();
            for (int index = 1; index < others.length; index += 2) {
                companions.add(new SourceFile(others[index], others[index + 1], addsImports));
            }
            List<SourceFile> sources = new ArrayList<>(List.of(new SourceFile(fileName, text, addsImports)));
            if ((Boolean) request.read(Boolean.class)) {
                sources.addAll(companions);
            }
            server.compile(sources, new SourcePath(server.platform, companions));
        }
    }

    private void compile(List<SourceFile> sources, SourcePath files) throws IOException {
        DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
        boolean succeeded;
        try {
            succeeded = javac.getTask(new StringWriter(), files, diagnostics, OPTIONS, null, sources).call();
        } catch (IllegalStateException | StackOverflowError | OutOfMemoryError exhausted) {
            succeeded = false;
        }
        if (succeeded) {
            channel.send(Channel.ANSWER, files.bundle(), true);
            return;
        }
        List<String> errors = new ArrayList<>();
        for (Diagnostic<? extends JavaFileObject> diagnostic : diagnostics.getDiagnostics()) {
            if (diagnostic.getKind() == Diagnostic.Kind.ERROR && errors.size() < MAX_ERRORS) {
                JavaFileObject file = diagnostic.getSource();
                errors.add((file instanceof SourceFile ? (SourceFile) file : sources.get(0)).explain(diagnostic));
            }
        }
        // A failure with no error to show is javac running out of stack or heap.
        byte[] text = String.join("\n", errors).getBytes(StandardCharsets.UTF_8);
        channel.send(errors.isEmpty() ? Channel.OUT_OF_MEMORY : Channel.UNUSABLE, new Encoder.Raw(text), !errors.isEmpty());
    }
}
