package grader;

import java.io.File;
import java.net.MalformedURLException;
import java.net.URL;
import java.util.Map;
import java.util.Set;

/** Defines the solution's classes anew, so that each case starts with fresh statics. */
final class SolutionLoader extends ClassLoader {
    static final String NAME = "solution";

    /** Packages whose classes keep no state that a case can change, beyond what is reset. */
    private static final Set<String> STATELESS_PACKAGES = Set.of(
            "java.lang", "java.lang.invoke", "java.lang.runtime", "java.io", "java.math", "java.nio.charset",
            "java.text", "java.time", "java.time.format", "java.time.temporal", "java.util", "java.util.concurrent",
            "java.util.concurrent.atomic", "java.util.function", "java.util.regex", "java.util.stream");
    private static final Set<String> STATEFUL_CLASSES = Set.of(
            "java.io.FileDescriptor", "java.lang.Runtime", "java.lang.SecurityManager", "java.lang.ThreadGroup",
            "java.lang.ClassLoader", "java.lang.IO", "java.io.Console", "java.util.TimeZone", "java.util.ResourceBundle");

    private final Map<String, byte[]> classes;
    private volatile boolean mayHaveLeftState;

    SolutionLoader(Map<String, byte[]> classes) {
        // Some of the JDK's services, such as its random generators, belong to this loader.
        super(NAME, ClassLoader.getSystemClassLoader());
        this.classes = classes;
    }

    boolean mayHaveLeftState() {
        return mayHaveLeftState;
    }

    private static boolean isStateless(String name) {
        // The JVM's own reflection asks for its internals through the loader of the class.
        return name.equals("java.awt.Point") || name.startsWith("jdk.internal.reflect.")
                || STATELESS_PACKAGES.contains(name.substring(0, Math.max(0, name.lastIndexOf('.'))))
                && !STATEFUL_CLASSES.contains(name);
    }

    @Override
    protected URL findResource(String name) {
        String folder = System.getenv("GRADER_FOLDER");
        File file = new File(folder, name);
        try {
            return folder != null && file.exists() ? file.toURI().toURL() : null;
        } catch (MalformedURLException impossible) {
            return null;
        }
    }

    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        byte[] code = classes.get(name);
        if (code == null) {
            mayHaveLeftState |= !isStateless(name);
            return getParent().loadClass(name);
        }
        Class<?> loaded = findLoadedClass(name);
        return loaded != null ? loaded : defineClass(name, code, 0, code.length);
    }
}
