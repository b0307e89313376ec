package grader;

import java.lang.reflect.Array;
import java.lang.reflect.Type;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedList;
import java.util.List;

/** Reads wire values as the types that a method's parameters have. */
final class Decoder {
    private final ByteBuffer in;
    private final ClassLoader loader;

    Decoder(byte[] bytes) {
        this(bytes, null);
    }

    /** Arrays of the solution's classes are made of this loader's. */
    Decoder(byte[] bytes, ClassLoader loader) {
        in = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        this.loader = loader;
    }

    int position() {
        return in.position();
    }

    void returnTo(int position) {
        in.position(position);
    }

    /** The length of an array or a string. */
    int readLength() {
        in.get();
        return in.getInt();
    }

    int readIndex() {
        in.get();
        return (int) in.getLong();
    }

    byte[] readBytes() {
        byte[] bytes = new byte[readLength()];
        in.get(bytes);
        return bytes;
    }

    String readText() {
        return new String(readBytes(), StandardCharsets.UTF_8);
    }

    Object read(Type type) throws ClassNotFoundException {
        return read(type, null);
    }

    /** Unless `nodes` is null, each integer stands for the node at that index. */
    Object read(Type type, Object[] nodes) throws ClassNotFoundException {
        byte tag = in.get(in.position());
        Class<?> raw = Types.rawClass(type);
        if (tag == 'I' && raw == int[].class) {
            int[] numbers = new int[readLength()];
            in.asIntBuffer().get(numbers);
            in.position(in.position() + numbers.length * Integer.BYTES);
            return numbers;
        }
        if (tag == 'a' || tag == 'I') {
            return readSequence(raw, Types.itemType(type), tag == 'I', nodes);
        }
        if (tag == 's') {
            return raw == char.class || raw == Character.class ? readCharacter() : readText();
        }
        in.get();
        switch (tag) {
            case 'n':
                return null;
            case 'b':
                return in.get() != 0;
            case 'd':
                return in.getDouble();
            default:
                return fromInteger(in.getLong(), raw, nodes);
        }
    }

    private Object readCharacter() {
        String text = readText();
        if (text.length() != 1) {
            throw new IllegalArgumentException("a char parameter cannot hold this string");
        }
        return text.charAt(0);
    }

    private static Object fromInteger(long number, Class<?> raw, Object[] nodes) {
        if (nodes != null) {
            return nodes[(int) number];
        }
        if (raw == BigInteger.class) {
            return BigInteger.valueOf(number);
        }
        if (raw == double.class || raw == Double.class) {
            return (double) number;
        }
        if (raw == long.class || raw == Long.class || (int) number != number) {
            return number;
        }
        return (int) number;
    }

    private Object readSequence(Class<?> raw, Type item, boolean isPacked, Object[] nodes) throws ClassNotFoundException {
        int length = readLength();
        Class<?> rawItem = Types.rawClass(item);
        if (raw.isArray()) {
            Object array = Array.newInstance(Types.within(loader, raw.getComponentType()), length);
            for (int index = 0; index < length; index++) {
                if (isPacked && raw == long[].class) {
                    ((long[]) array)[index] = in.getInt();
                } else {
                    Array.set(array, index, isPacked ? fromInteger(in.getInt(), rawItem, nodes) : read(item, nodes));
                }
            }
            return array;
        }
        List<Object> list = raw == LinkedList.class ? new LinkedList<>() : new ArrayList<>(length);
        while (list.size() < length) {
            list.add(isPacked ? fromInteger(in.getInt(), rawItem, nodes) : read(item, nodes));
        }
        return list;
    }
}
