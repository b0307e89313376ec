package grader;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Defines the solution's classes anew, so that each case starts with fresh statics. */
final class SolutionLoader extends ClassLoader {
    static final String NAME = "solution";

    /** Packages whose classes keep no state that a case can change, beyond what is reset. */
    private static final Set<String> STATELESS_PACKAGES = Set.of(
            "java.lang", "java.lang.invoke", "java.lang.runtime", "java.io", "java.math", "java.nio.charset",
            "java.nio.file", "java.nio.file.attribute", "java.text", "java.time", "java.time.format", "java.time.temporal",
            "java.util", "java.util.concurrent", "java.util.concurrent.atomic", "java.util.function", "java.util.regex",
            "java.util.stream");
    /** Unit tests are written for a JVM that they share, and hardly a framework does without these. */
    private static final List<String> PACKAGES_OF_TESTS = List.of("java.lang.annotation", "java.lang.reflect");
    private static final Set<String> STATEFUL_CLASSES = Set.of(
            "java.io.FileDescriptor", "java.lang.SecurityManager", "java.lang.ThreadGroup",
            "java.lang.ClassLoader", "java.lang.IO", "java.io.Console", "java.util.TimeZone", "java.util.ResourceBundle",
            "java.nio.file.FileSystem", "java.nio.file.FileSystems");
    /** The reader behind Kotlin's readln keeps what it has read of a line, so each case gets its own. */
    private static final Set<String> LIBRARY_CLASSES_PER_CASE = Set.of("kotlin.io.ConsoleKt", "kotlin.io.LineReader");
    /** Where Maven, Gradle and the IDEs take a program's resources from. */
    private static final List<String> RESOURCE_ROOTS = TestRun.APPLIES
            ? List.of("src/test/resources/", "src/test/java/", "test/", "tests/", "", "src/main/resources/", "src/", "resources/")
            : List.of("", "src/main/resources/", "src/", "resources/");
    private static final Map<String, byte[]> LIBRARY_CODE = new ConcurrentHashMap<>();
    private static final Map<String, List<URL>> SHARED_RESOURCES = new ConcurrentHashMap<>();
    /** Only reads the suite's class path, whose classes are defined anew too. Null if there is none. */
    private static final ClassLoader CLASS_PATH = openClassPath(System.getProperty("grader.libraries", ""));

    private final ProgramCode program;
    private final Map<String, byte[]> classes;
    private volatile boolean mayHaveLeftState;
    private volatile boolean mayHaveReachedSystem;
    private volatile boolean mayHaveMadeMemoryError;

    SolutionLoader(ProgramCode program) {
        // Some of the JDK's services, such as its random generators, belong to this loader.
        super(NAME, ClassLoader.getSystemClassLoader());
        this.program = program;
        classes = program.classes;
        mayHaveLeftState = program.needsRealEnd();
        mayHaveReachedSystem = TestRun.APPLIES;
    }

    private static ClassLoader openClassPath(String entries) {
        if (entries.isEmpty()) {
            return null;
        }
        List<URL> places = new ArrayList<>();
        for (String entry : entries.split(":")) {
            places.add(urlOf(new File(entry)));
        }
        return new URLClassLoader(places.toArray(new URL[0]), null);
    }

    private static URL urlOf(File file) {
        try {
            return file.toURI().toURL();
        } catch (MalformedURLException impossible) {
            throw new IllegalStateException(impossible);
        }
    }

    boolean mayHaveMadeMemoryError() {
        return mayHaveMadeMemoryError;
    }

    boolean mayHaveLeftState() {
        return mayHaveLeftState;
    }

    boolean mayHaveReachedSystem() {
        return mayHaveReachedSystem;
    }

    boolean defines(String name) {
        return classes.containsKey(name);
    }

    /** Of one of the solution's own classes. */
    ClassFile fileOf(String name) {
        return new ClassFile(classes.get(name));
    }

    private static byte[] libraryCode(ClassLoader library, String name) throws ClassNotFoundException {
        if (!LIBRARY_CODE.containsKey(name)) {
            try (InputStream code = library.getResourceAsStream(name.replace('.', '/') + ".class")) {
                if (code == null) {
                    throw new ClassNotFoundException(name);
                }
                LIBRARY_CODE.put(name, code.readAllBytes());
            } catch (IOException unreadable) {
                throw new ClassNotFoundException(name, unreadable);
            }
        }
        return LIBRARY_CODE.get(name);
    }

    private boolean isStateless(String name) {
        if (name.equals("java.lang.Runtime")) {
            // What a library does with it is not known.
            return program.needsOnlyExitOfRuntime() && CLASS_PATH == null;
        }
        if (name.startsWith("kotlin.")) {
            // Random.Default has no state but the thread's, and each case has a new thread.
            return !name.startsWith("kotlin.uuid.");
        }
        // The JVM's own reflection asks for its internals through the loader of the class.
        return name.equals("java.awt.Point") || name.startsWith("jdk.internal.reflect.")
                || name.equals("grader.Exit") || name.equals("grader.Exit$Unwinding")
                || STATELESS_PACKAGES.contains(name.substring(0, Math.max(0, name.lastIndexOf('.'))))
                && !STATEFUL_CLASSES.contains(name);
    }

    /** Outside the JDK's modules lie the test frameworks, which are made to run one test after another. */
    private boolean isStatelessInTests(Class<?> shared) {
        return !shared.getModule().isNamed() || PACKAGES_OF_TESTS.contains(shared.getPackageName())
                || isStateless(shared.getName());
    }

    private static List<URL> ownResources(String name) {
        String folder = Assignment.variable("GRADER_FOLDER");
        List<URL> found = new ArrayList<>();
        for (String root : RESOURCE_ROOTS) {
            File file = new File(folder, root + name);
            if (folder != null && file.exists()) {
                found.add(urlOf(file));
            }
        }
        return found;
    }

    @Override
    protected URL findResource(String name) {
        List<URL> own = ownResources(name);
        if (!own.isEmpty()) {
            return own.get(0);
        }
        return CLASS_PATH == null ? null : CLASS_PATH.getResource(name);
    }

    @Override
    protected Enumeration<URL> findResources(String name) throws IOException {
        List<URL> found = ownResources(name);
        if (CLASS_PATH != null) {
            found.addAll(Collections.list(CLASS_PATH.getResources(name)));
        }
        return Collections.enumeration(found);
    }

    /** JUnit looks for its services and settings in each test, and the parent would search every module again. */
    @Override
    public Enumeration<URL> getResources(String name) throws IOException {
        if (!SHARED_RESOURCES.containsKey(name)) {
            SHARED_RESOURCES.put(name, Collections.list(getParent().getResources(name)));
        }
        List<URL> found = new ArrayList<>(SHARED_RESOURCES.get(name));
        found.addAll(Collections.list(findResources(name)));
        return Collections.enumeration(found);
    }

    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        byte[] code = LIBRARY_CLASSES_PER_CASE.contains(name) ? libraryCode(getParent(), name) : classes.get(name);
        if (code == null) {
            mayHaveLeftState |= !TestRun.APPLIES && !isStateless(name);
            // A method handle can call a class that the solution never names.
            mayHaveReachedSystem |= name.equals("java.lang.System") || name.startsWith("java.lang.invoke.");
            mayHaveMadeMemoryError |= name.equals("java.lang.OutOfMemoryError");
            try {
                Class<?> shared = getParent().loadClass(name);
                mayHaveLeftState |= TestRun.APPLIES && !isStatelessInTests(shared);
                return shared;
            } catch (ClassNotFoundException notTheRuntimes) {
                if (CLASS_PATH == null) {
                    throw notTheRuntimes;
                }
                code = libraryCode(CLASS_PATH, name);
            }
        }
        Class<?> loaded = findLoadedClass(name);
        return loaded != null ? loaded : defineClass(name, code, 0, code.length);
    }
}
