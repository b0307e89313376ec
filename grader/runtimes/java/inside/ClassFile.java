package grader;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a compiled class says of itself that reflection does not tell. */
final class ClassFile {
    static final int UTF8 = 1;
    static final int LONG = 5;
    static final int DOUBLE = 6;
    /** The bytes that follow each tag in the constant pool. */
    static final int[] CONSTANT_BYTES = {0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};

    private final ByteBuffer in;
    private final byte[][] texts;
    private final Map<String, byte[]> codeOfMethods = new HashMap<>();
    private final Map<String, byte[]> attributes;

    ClassFile(byte[] bytes) {
        in = ByteBuffer.wrap(bytes);
        take(Long.BYTES); // The magic number and the version.
        texts = new byte[in.getChar()][];
        for (int index = 1; index < texts.length; index++) {
            int tag = in.get();
            texts[index] = take(tag == UTF8 ? in.getChar() : CONSTANT_BYTES[tag]);
            index += tag == LONG || tag == DOUBLE ? 1 : 0;
        }
        take(3 * Short.BYTES); // Its flags, its name and its superclass.
        take(in.getChar() * Short.BYTES); // Its interfaces.
        readMembers(new HashMap<>());
        readMembers(codeOfMethods);
        attributes = readAttributes();
    }

    private byte[] take(int length) {
        byte[] bytes = new byte[length];
        in.get(bytes);
        return bytes;
    }

    private String text(int index) {
        return new String(texts[index], StandardCharsets.UTF_8);
    }

    private void readMembers(Map<String, byte[]> code) {
        for (int left = in.getChar(); left > 0; left--) {
            take(Short.BYTES);
            code.put(text(in.getChar()) + text(in.getChar()), readAttributes().get("Code"));
        }
    }

    private Map<String, byte[]> readAttributes() {
        Map<String, byte[]> read = new HashMap<>();
        for (int left = in.getChar(); left > 0; left--) {
            read.put(text(in.getChar()), take(in.getInt()));
        }
        return read;
    }

    /** Without its folder. Empty if the class does not say. */
    String sourceName() {
        byte[] index = attributes.get("SourceFile");
        return index == null ? "" : text(ByteBuffer.wrap(index).getChar());
    }

    /** The method's Code attribute, with one char for each byte. */
    String codeOf(String nameAndDescriptor) {
        return new String(codeOfMethods.getOrDefault(nameAndDescriptor, new byte[0]), StandardCharsets.ISO_8859_1);
    }

    /** Kotlin numbers the lines of inlined functions past the file's end. This gives the line of their call. */
    int lineInSource(int line) {
        String map = new String(attributes.getOrDefault("SourceDebugExtension", new byte[0]), StandardCharsets.UTF_8);
        int calls = map.indexOf("\n*S KotlinDebug\n");
        Matcher range = Pattern.compile("\n(\\d+)#\\d+(?:,(\\d+))?:(\\d+)(?:,(\\d+))?")
                .matcher(calls < 0 ? "" : map.substring(calls));
        while (range.find()) {
            int offset = line - Integer.parseInt(range.group(3));
            if (offset >= 0 && offset < countOf(range.group(2)) * countOf(range.group(4))) {
                return Integer.parseInt(range.group(1));
            }
        }
        return line;
    }

    private static int countOf(String digits) {
        return digits == null ? 1 : Integer.parseInt(digits);
    }
}
