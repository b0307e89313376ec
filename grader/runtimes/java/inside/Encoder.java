package grader;

import java.io.ByteArrayOutputStream;
import java.lang.reflect.Array;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.Deque;
import java.util.List;

/** Turns whatever a solution returned into a wire value. */
final class Encoder {
    private static final int MAX_NESTING = 100;

    /** Bytes that travel as a string without being text. */
    static final class Raw {
        private final byte[] bytes;

        Raw(byte[] bytes) {
            this.bytes = bytes;
        }
    }

    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private final byte[] scratch = new byte[1 + Long.BYTES];

    static byte[] encode(Object value) {
        Encoder encoder = new Encoder();
        encoder.add(value);
        return encoder.bytes();
    }

    /** As an array of any type. Null unless the value is a sequence. */
    static Object itemsOf(Object value) {
        if (value instanceof List || value instanceof Deque) {
            return ((Collection<?>) value).toArray();
        }
        return value != null && value.getClass().isArray() ? value : null;
    }

    byte[] bytes() {
        return out.toByteArray();
    }

    void add(Object value) {
        add(value, 0);
    }

    /** Its items are to be added next. */
    void startArray(int length) {
        addNumber('a', length, Integer.BYTES);
    }

    void addNull() {
        out.write('n');
    }

    /** For a value that is not of the suite's type. */
    void addForeignObject(Object value) {
        addForeign(value == null ? "null" : "a " + Provided.unqualify(value.getClass().getTypeName()));
    }

    void append(Encoder other) {
        out.writeBytes(other.bytes());
    }

    private void addNumber(char tag, long number, int bytes) {
        scratch[0] = (byte) tag;
        for (int index = 0; index < bytes; index++) {
            scratch[1 + index] = (byte) (number >>> (Byte.SIZE * index));
        }
        out.write(scratch, 0, 1 + bytes);
    }

    private void addBytes(char tag, byte[] bytes) {
        addNumber(tag, bytes.length, Integer.BYTES);
        out.writeBytes(bytes);
    }

    private void addForeign(String description) {
        addBytes('x', description.getBytes(StandardCharsets.UTF_8));
    }

    private void addText(String text) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        if (new String(bytes, StandardCharsets.UTF_8).equals(text)) {
            addBytes('s', bytes);
        } else {
            addForeign("a string with half of a surrogate pair");
        }
    }

    private void addItems(Object value, int depth) {
        Object array = itemsOf(value);
        if (array == null) {
            addForeignObject(value);
            return;
        }
        if (depth >= MAX_NESTING) {
            throw new IllegalStateException("the answer nests too deep, or contains itself");
        }
        int length = Array.getLength(array);
        if (array instanceof int[]) {
            ByteBuffer packed = ByteBuffer.allocate(length * Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN);
            packed.asIntBuffer().put((int[]) array);
            addNumber('I', length, Integer.BYTES);
            out.writeBytes(packed.array());
            return;
        }
        startArray(length);
        for (int index = 0; index < length; index++) {
            add(Array.get(array, index), depth + 1);
        }
    }

    private static boolean isWhole(Object value) {
        return value instanceof Integer || value instanceof Long || value instanceof Short || value instanceof Byte
                || value instanceof BigInteger && ((BigInteger) value).bitLength() < Long.SIZE;
    }

    private void add(Object value, int depth) {
        if (isWhole(value)) {
            addNumber('i', ((Number) value).longValue(), Long.BYTES);
        } else if (value instanceof Double || value instanceof Float) {
            addNumber('d', Double.doubleToRawLongBits(((Number) value).doubleValue()), Long.BYTES);
        } else if (value instanceof Boolean) {
            addNumber('b', (Boolean) value ? 1 : 0, 1);
        } else if (value instanceof String || value instanceof Character) {
            addText(value.toString());
        } else if (value instanceof Raw) {
            addBytes('s', ((Raw) value).bytes);
        } else if (value instanceof BigInteger) {
            addForeign("an integer beyond 64 bits");
        } else {
            addItems(value, depth);
        }
    }
}
