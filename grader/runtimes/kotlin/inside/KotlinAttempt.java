package grader;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.JavaCompiler;
import javax.tools.ToolProvider;

/** One call of kotlinc, in a new folder that is gone afterwards. It uses reflection, so grader builds without Kotlin. */
final class KotlinAttempt {
    private static final String CLI = "org.jetbrains.kotlin.cli.";
    private static final int MAX_ERRORS = 5;
    private static final int MAX_MESSAGE_LENGTH = 1000;
    private static int count;

    private final boolean succeeded;
    /** Class names and their code, in turn. */
    private final List<Object> classes = new ArrayList<>();
    private final List<String> errors = new ArrayList<>();
    /** The paths, within the submission, of the files that have errors. */
    private final Set<Path> faultyFiles = new HashSet<>();
    /** Two of the files declare the same thing. */
    private boolean hasClash;
    /** The compiler itself threw, and is not to be used again. */
    private boolean hasCrashed;
    private boolean isExhausted;

    private final List<SourceFile> provided;
    private boolean usesProvided;

    private final Path folder = Path.of(Integer.toString(++count)).toAbsolutePath();
    private final Map<String, KotlinSource> sourceAt = new HashMap<>();
    private final List<String> warnings = new ArrayList<>();

    /** kotlinc only reads the `provided` Java files, and makes no classes of them. */
    KotlinAttempt(List<KotlinSource> sources, List<SourceFile> provided, List<String> options)
            throws IOException, ReflectiveOperationException {
        Path out = Files.createDirectories(folder.resolve("out"));
        List<String> arguments = new ArrayList<>(options);
        arguments.addAll(List.of("-d", out.toString()));
        for (KotlinSource source : sources) {
            String file = source.writeBelow(folder.resolve("in")).toString();
            sourceAt.put(file, source);
            arguments.add(file);
        }
        this.provided = provided;
        for (SourceFile source : provided) {
            Path file = folder.resolve("java").resolve(source.binaryName().replace('.', '/') + ".java");
            Files.createDirectories(file.getParent());
            Files.writeString(file, source.getCharContent(true));
        }
        if (!provided.isEmpty()) {
            arguments.add(folder.resolve("java").toString());
        }
        succeeded = runCompiler(arguments);
        if (options.contains("-Werror")) {
            errors.addAll(warnings);
        }
        List<Path> files;
        try (Stream<Path> all = Files.walk(folder)) {
            files = all.sorted(Comparator.reverseOrder()).collect(Collectors.toList());
        }
        for (Path file : files) {
            String name = out.relativize(file).toString();
            if (file.startsWith(out) && name.endsWith(".class")) {
                byte[] code = Files.readAllBytes(file);
                classes.addAll(0, List.of(name.substring(0, name.lastIndexOf('.')).replace('/', '.'), new Encoder.Raw(code)));
                usesProvided |= new String(code, StandardCharsets.ISO_8859_1).contains(Provided.PACKAGE.replace('.', '/'));
            }
            Files.delete(file);
        }
    }

    boolean succeeded() {
        return succeeded;
    }

    int errorCount() {
        return errors.size();
    }

    Set<Path> faultyFiles() {
        return faultyFiles;
    }

    boolean hasClash() {
        return hasClash;
    }

    boolean hasCrashed() {
        return hasCrashed;
    }

    Encoder.Raw firstErrors() {
        List<String> first = errors.subList(0, Math.min(errors.size(), MAX_ERRORS));
        return new Encoder.Raw(String.join("\n", first).getBytes(StandardCharsets.UTF_8));
    }

    void sendTo(Channel channel, boolean isReusable) throws IOException {
        if (!succeeded) {
            channel.send(isExhausted ? Channel.OUT_OF_MEMORY : Channel.UNUSABLE, firstErrors(), isReusable);
        } else if (usesProvided && !provided.isEmpty() && !addProvidedClasses()) {
            channel.send(Channel.ERROR, "the node classes need the javac of a JDK, which failed or is missing", true);
        } else {
            channel.send(Channel.ANSWER, classes, isReusable);
        }
    }

    private boolean addProvidedClasses() throws IOException {
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        if (javac == null) {
            return false;
        }
        try (SourcePath files = new SourcePath(javac.getStandardFileManager(null, null, null), List.of())) {
            boolean isCompiled = javac.getTask(null, files, null, List.of("-proc:none"), null, provided).call();
            classes.addAll(files.bundle());
            return isCompiled;
        }
    }

    private boolean runCompiler(List<String> arguments) throws ReflectiveOperationException {
        Class<?> compiler = Class.forName(CLI + "jvm.K2JVMCompiler");
        Class<?> rendererType = Class.forName(CLI + "common.messages.MessageRenderer");
        Object renderer = Proxy.newProxyInstance(rendererType.getClassLoader(), new Class<?>[] {rendererType},
                (proxy, method, given) -> {
                    if (method.getName().equals("render")) {
                        note(given[0].toString(), (String) given[1], given[2]);
                    }
                    return "";
                });
        Method exec = compiler.getMethod("exec", PrintStream.class, rendererType, String[].class);
        try {
            return exec.invoke(compiler.getConstructor().newInstance(), new PrintStream(OutputStream.nullOutputStream()),
                    renderer, arguments.toArray(new String[0])).toString().equals("OK");
        } catch (InvocationTargetException thrown) {
            note("EXCEPTION", thrown.getCause().toString(), null);
            return false;
        }
    }

    private void note(String severity, String fullMessage, Object place) throws ReflectiveOperationException {
        boolean isWarning = severity.endsWith("WARNING");
        if (severity.equals("EXCEPTION")) {
            hasCrashed = true;
            isExhausted |= fullMessage.contains("java.lang.OutOfMemoryError")
                    || fullMessage.contains("java.lang.StackOverflowError");
        } else if (!isWarning && !severity.equals("ERROR")) {
            return;
        }
        String message = Provided.unqualify(fullMessage.replace(folder.resolve("in") + "/", ""));
        message = message.substring(0, Math.min(message.length(), MAX_MESSAGE_LENGTH));
        String text = (isWarning ? "warning: " : "error: ") + message;
        KotlinSource source = place == null ? null : sourceAt.get(ask(place, "getPath"));
        if (source != null) {
            text = source.explain((Integer) ask(place, "getLine"), (Integer) ask(place, "getColumn"), text);
        }
        if (source != null && !isWarning) {
            faultyFiles.add(source.path);
            String lowered = message.toLowerCase(Locale.ROOT);
            hasClash |= lowered.startsWith("redeclaration") || lowered.startsWith("conflicting");
        }
        (isWarning ? warnings : errors).add(text);
    }

    private static Object ask(Object place, String getter) throws ReflectiveOperationException {
        return place.getClass().getMethod(getter).invoke(place);
    }
}
