package grader;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardLocation;

/** Offers javac a student's other files and our provided ones, which it reads only if it needs them, and keeps its output. */
final class SourcePath extends ForwardingJavaFileManager<JavaFileManager> {
    private final List<SourceFile> companions;
    private final Map<String, ByteArrayOutputStream> classes = new TreeMap<>();
    private final Map<String, String> sources = new TreeMap<>();

    SourcePath(JavaFileManager platform, List<SourceFile> companions) {
        super(platform);
        this.companions = companions;
    }

    /** Class names and their code, in turn. */
    List<Object> bundle() {
        List<Object> bundle = new ArrayList<>();
        classes.forEach((name, code) -> bundle.addAll(List.of(name, new Encoder.Raw(code.toByteArray()))));
        return bundle;
    }

    /** The path of the file that a class was compiled from. */
    String sourceOf(String className) {
        return sources.getOrDefault(className, "");
    }

    @Override
    public Iterable<JavaFileObject> list(Location location, String packageName, Set<JavaFileObject.Kind> kinds,
            boolean recurse) throws IOException {
        if (location != StandardLocation.CLASS_PATH) {
            return super.list(location, packageName, kinds, recurse);
        }
        List<JavaFileObject> found = new ArrayList<>();
        for (SourceFile file : companions) {
            if (kinds.contains(JavaFileObject.Kind.SOURCE) && file.packageName.equals(packageName)) {
                found.add(file);
            }
        }
        super.list(location, packageName, Set.of(JavaFileObject.Kind.CLASS), recurse).forEach(found::add);
        return found;
    }

    @Override
    public String inferBinaryName(Location location, JavaFileObject file) {
        return file instanceof SourceFile ? ((SourceFile) file).binaryName() : super.inferBinaryName(location, file);
    }

    @Override
    public JavaFileObject getJavaFileForOutput(Location location, String name, JavaFileObject.Kind kind, FileObject sibling) {
        if (sibling instanceof SourceFile) {
            sources.put(name, ((SourceFile) sibling).fileName);
        }
        return new SimpleJavaFileObject(URI.create("memory:///class"), kind) {
            @Override
            public OutputStream openOutputStream() {
                classes.put(name, new ByteArrayOutputStream());
                return classes.get(name);
            }
        };
    }
}
