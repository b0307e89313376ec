package grader;

import java.lang.reflect.Method;
import java.util.Set;

/** Finds where a Kotlin file may have imports, with the compiler's own lexer. */
final class KotlinHeader {
    private static final Set<String> BLANKS = Set.of("WHITE_SPACE", "EOL_COMMENT", "BLOCK_COMMENT", "KDoc", "SHEBANG_COMMENT");

    private final Class<?> type = Class.forName("org.jetbrains.kotlin.lexer.KotlinLexer");
    private final Object lexer = type.getConstructor().newInstance();
    private final Method advance = type.getMethod("advance");
    private final String text;
    private int start;
    /** Empty at the end of the file. */
    private String token;

    private KotlinHeader(String text) throws ReflectiveOperationException {
        this.text = text;
        type.getMethod("start", CharSequence.class).invoke(lexer, text);
        next();
    }

    /** The place of the first token after the file's annotations and its package. */
    static int endIn(String text) throws ReflectiveOperationException {
        KotlinHeader header = new KotlinHeader(text);
        int end = header.start;
        while (header.skip("@") && header.skip("file") && header.skip(":")) {
            if (!header.skipGroup("[", "]")) {
                header.skipName();
                header.skipGroup("(", ")");
            }
            end = header.start;
        }
        if (end == header.start && header.skip("package")) {
            header.skipName();
            header.skip(";");
            end = header.start;
        }
        return end;
    }

    private void next() throws ReflectiveOperationException {
        Object kind;
        do {
            kind = type.getMethod("getTokenType").invoke(lexer);
            start = kind == null ? text.length() : (Integer) type.getMethod("getTokenStart").invoke(lexer);
            token = kind == null ? "" : text.substring(start, (Integer) type.getMethod("getTokenEnd").invoke(lexer));
            advance.invoke(lexer);
        } while (kind != null && BLANKS.contains(kind.toString()));
        if (kind != null && kind.toString().equals("REGULAR_STRING_PART")) {
            token = "text";
        }
    }

    private boolean skip(String expected) throws ReflectiveOperationException {
        boolean isThere = token.equals(expected);
        if (isThere) {
            next();
        }
        return isThere;
    }

    private void skipName() throws ReflectiveOperationException {
        do {
            next();
        } while (skip("."));
    }

    private boolean skipGroup(String open, String close) throws ReflectiveOperationException {
        if (!skip(open)) {
            return false;
        }
        for (int depth = 1; depth > 0 && !token.isEmpty(); next()) {
            depth += token.equals(open) ? 1 : token.equals(close) ? -1 : 0;
        }
        return true;
    }
}
