package grader;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/** A warm kotlinc, which works in its current folder and runs no code of what it compiles. */
public final class KotlinCompileServer {
    private static final String IMPORTS = "import java.util.*; import java.math.*; import java.io.*; import kotlin.math.*; ";
    /** A file that compiles without them keeps its meaning. Of the two classes ArrayDeque, it gets the one that fits. */
    private static final List<String> IMPORT_CHOICES = List.of("", IMPORTS, IMPORTS + "import kotlin.collections.ArrayDeque; ");
    private static final String WARM_UP = "data class P(val x: Int)\n"
            + "fun main() { for (p in readln().split(' ').map { P(it.toInt()) }.sortedBy { it.x }) println(\"$p\") }";

    private final CompileRequest request;
    private boolean hasCrashed;
    private boolean providesNodes;

    private KotlinCompileServer(CompileRequest request) {
        this.request = request;
    }

    /** An empty request has it load the compiler, so that no submission is charged for that. */
    public static void main(String[] args) throws IOException, ReflectiveOperationException {
        Channel channel = new Channel();
        channel.send(Channel.READY, "", true);
        KotlinAttempt warmUp = null;
        while (true) {
            byte[] request = channel.readRequest();
            if (request.length > 0) {
                new KotlinCompileServer(new CompileRequest(request)).answer(channel);
                continue;
            }
            if (warmUp == null) {
                warmUp = new KotlinAttempt(List.of(new KotlinSource("main.kt", "main.kt", WARM_UP, "")), List.of(),
                        List.of("-no-reflect", "-Xdisable-default-scripting-plugin"));
            }
            channel.send(warmUp.succeeded() ? Channel.READY : Channel.ERROR, warmUp.firstErrors(), warmUp.succeeded());
        }
    }

    private void answer(Channel channel) throws IOException, ReflectiveOperationException {
        // Our node classes would hide those of files that are not yet compiled, so such files are first tried alone.
        providesNodes = request.companions.keySet().stream().noneMatch(KotlinCompileServer::isKotlin);
        KotlinAttempt result = compile();
        if (!result.succeeded() && !hasCrashed && !providesNodes && (request.addsImports || !request.nodes.isEmpty())) {
            providesNodes = true;
            KotlinAttempt second = compile();
            result = second.succeeded() || second.errorCount() <= result.errorCount() ? second : result;
        }
        result.sendTo(channel, !hasCrashed);
    }

    private static boolean isKotlin(String path) {
        return path.toLowerCase(Locale.ROOT).endsWith(".kt");
    }

    /** The entry alone, then with the sources beside it, then with all. */
    private KotlinAttempt compile() throws IOException, ReflectiveOperationException {
        List<String> all = new ArrayList<>(request.companions.keySet());
        all.removeIf(path -> !isKotlin(path));
        List<String> beside = new ArrayList<>(all);
        beside.removeIf(path -> !Objects.equals(Path.of(path).getParent(), Path.of(request.entryPath).getParent()));

        KotlinAttempt shown = compileWith(List.of());
        List<String> tried = List.of();
        for (List<String> others : List.of(beside, all)) {
            if (shown.succeeded() || hasCrashed || others.equals(tried)) {
                continue;
            }
            KotlinAttempt together = compileWith(others);
            // The author's other programs may be broken, or declare what the entry does.
            List<String> sound = new ArrayList<>(others);
            sound.removeIf(path -> together.faultyFiles().contains(Path.of(path)));
            KotlinAttempt last = sound.isEmpty() || sound.equals(others) ? together : compileWith(sound);
            if (last.succeeded()) {
                return last;
            }
            // Alone, the entry would be blamed for all that the others define.
            KotlinAttempt telling = together.hasClash() ? last : together;
            if (!telling.hasClash() && (tried.isEmpty() || telling.errorCount() < shown.errorCount())) {
                shown = telling;
            }
            tried = others;
        }
        return shown;
    }

    /** The first success among the choices of imports, or else the failure with the fewest errors. */
    private KotlinAttempt compileWith(List<String> others) throws IOException, ReflectiveOperationException {
        KotlinAttempt best = null;
        for (String choice : request.addsImports ? IMPORT_CHOICES : List.of("")) {
            List<SourceFile> provided = providesNodes ? Provided.files(request.nodes, !choice.isEmpty(), true) : List.of();
            String imports = provided.isEmpty() ? choice : choice + "import " + Provided.PACKAGE + ".*; ";
            List<KotlinSource> sources = new ArrayList<>();
            sources.add(new KotlinSource(request.entryPath, request.entryName, request.entryText, imports));
            for (String path : others) {
                sources.add(new KotlinSource(path, path, request.companions.get(path), imports));
            }
            List<String> options = new ArrayList<>(request.options);
            if (!request.classPath.isEmpty()) {
                options.addAll(List.of("-classpath", request.classPath));
            }
            KotlinAttempt attempt = new KotlinAttempt(sources, provided, options);
            hasCrashed |= attempt.hasCrashed();
            if (attempt.succeeded() || attempt.hasCrashed()) {
                return attempt;
            }
            best = best == null || attempt.errorCount() < best.errorCount() ? attempt : best;
        }
        return best;
    }
}
