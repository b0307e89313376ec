package grader;

import java.io.File;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.tools.Diagnostic;
import javax.tools.SimpleJavaFileObject;

/** A submission as javac sees it. Its name need not match any class in it. */
final class SourceFile extends SimpleJavaFileObject {
    private static final Pattern PACKAGE_LINE =
            Pattern.compile("(?:\\s++|//.*+|/\\*(?s:.*?)\\*/)*+package\\s([^;]*+);");
    private static final int MAX_SHOWN_LENGTH = 200;

    private final String text;
    private final String imports;
    private final int importsAt;
    final String fileName;
    final String packageName;

    SourceFile(String fileName, String text, String imports) {
        super(new File("/" + fileName).toURI(), Kind.SOURCE);
        this.fileName = fileName;
        this.text = text;
        this.imports = imports;
        Matcher packageLine = PACKAGE_LINE.matcher(text);
        boolean hasPackage = packageLine.lookingAt();
        importsAt = hasPackage ? packageLine.end() : 0;
        packageName = hasPackage ? packageLine.group(1).strip() : "";
    }

    /** Of the class that a file of this name is expected to hold. */
    String binaryName() {
        return packageName.isEmpty() ? stem() : packageName + "." + stem();
    }

    private String stem() {
        return fileName.substring(fileName.lastIndexOf('/') + 1, fileName.lastIndexOf('.'));
    }

    /** Whether `error`, which is one of this file's, is about the class of a file in a package that it does not use. */
    boolean looksElsewhereFor(SourceFile other, Diagnostic<?> error) {
        boolean isMissing = error.getCode().matches("compiler\\.err\\.(cant\\.resolve.*|doesnt\\.exist)");
        if (!isMissing || error.getStartPosition() < 0 || error.getEndPosition() < error.getStartPosition()) {
            return false;
        }
        String name = getCharContent(true).subSequence((int) error.getStartPosition(), (int) error.getEndPosition()).toString();
        if (name.equals(other.stem())) {
            return !other.packageName.equals(packageName) && !text.contains("import " + other.packageName + ".")
                    && !Pattern.compile("import [\\w.]+\\." + Pattern.quote(name) + ";").matcher(text).find();
        }
        // What follows a capital is a nested class.
        return name.matches("([a-z]\\w*\\.)+" + Pattern.quote(other.stem())) && !name.equals(other.binaryName());
    }

    /** The imports go on an existing line, so that line numbers stay the user's. */
    @Override
    public CharSequence getCharContent(boolean ignoreEncodingErrors) {
        return text.substring(0, importsAt) + imports + text.substring(importsAt);
    }

    @Override
    public boolean isNameCompatible(String simpleName, Kind kind) {
        return !simpleName.endsWith("-info");
    }

    String explain(Diagnostic<?> error) {
        String message = ": error: " + Provided.unqualify(error.getMessage(Locale.ROOT));
        int position = (int) error.getPosition();
        if (position < 0) {
            return fileName + message;
        }
        int at = position < importsAt ? position : Math.max(importsAt, position - imports.length());
        return fileName + ":" + error.getLineNumber() + message + excerpt(text, at);
    }

    /** Two more lines for a message: the line of `position`, and a caret below it. Empty if it is too long. */
    static String excerpt(String text, int position) {
        int at = Math.min(text.length(), position);
        int start = text.lastIndexOf('\n', at - 1) + 1;
        int end = (text + '\n').indexOf('\n', at);
        if (end - start > MAX_SHOWN_LENGTH) {
            return "";
        }
        return "\n" + text.substring(start, end) + "\n" + text.substring(start, at).replaceAll("[^\t]", " ") + "^";
    }
}
