package grader;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** One file of a submission, as kotlinc is to read it. */
final class KotlinSource {
    /** Within the submission. */
    final Path path;

    private final String shownName;
    private final String text;
    private final String imports;
    private final int importsAt;

    /** The imports go on an existing line, so that line numbers stay the user's. */
    KotlinSource(String path, String shownName, String text, String imports) throws ReflectiveOperationException {
        // Under any other extension, kotlinc would refuse it or take it for a script.
        this.path = Path.of(path.endsWith(".kt") ? path : path + ".kt");
        this.shownName = shownName;
        this.text = text.replace("\r\n", "\n").replace('\r', '\n');
        this.imports = imports;
        importsAt = imports.isEmpty() ? 0 : KotlinHeader.endIn(this.text);
    }

    Path writeBelow(Path folder) throws IOException {
        Path file = folder.resolve(path);
        Files.createDirectories(file.getParent());
        // At the end of the file, they might follow a comment or the package's name.
        String added = importsAt < text.length() ? imports : "";
        return Files.writeString(file, text.substring(0, importsAt) + added + text.substring(importsAt));
    }

    /** The line and the column count from 1, in the file as it was written. */
    String explain(int line, int column, String message) {
        if (line < 1) {
            return shownName + ": " + message;
        }
        int start = 0;
        for (int left = line - 1; left > 0 && text.indexOf('\n', start) >= 0; left--) {
            start = text.indexOf('\n', start) + 1;
        }
        int position = start + Math.max(0, column - 1);
        if (start <= importsAt && importsAt < position) {
            position = Math.max(importsAt, position - imports.length());
        }
        return shownName + ":" + line + ": " + message + SourceFile.excerpt(text, position);
    }
}
