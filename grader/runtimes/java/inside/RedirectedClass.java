package grader;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;

/**
 * Rewrites one class so that it exits and joins threads through Exit, and so that no catch or finally meets an
 * Exit.Unwinding: before each handler that could, it puts one that only throws again. No instruction moves, so lines and
 * jumps stay right. Chapters 4 and 6 of the JVM's specification have the format.
 */
final class RedirectedClass {
    static final String THREAD = "java/lang/Thread";

    private static final String RUNTIME = "java/lang/Runtime";
    private static final Set<String> HARMLESS_OF_RUNTIME = Set.of("getRuntime", "exit", "halt", "availableProcessors");
    private static final int CLASS = 7;
    private static final int METHOD = 10;
    private static final int NAME_AND_TYPE = 12;
    private static final int POOL_START = 10;
    /** Room is left for those that are added. */
    private static final int MAX_CONSTANTS = 65000;
    /** The JVM compiles no longer method, so one more byte could slow it down. */
    private static final int MAX_CODE_BYTES = 8000;
    private static final int HANDLER_BYTES = 8;

    private static final int IINC = 0x84;
    private static final int TABLESWITCH = 0xaa;
    private static final int LOOKUPSWITCH = 0xab;
    private static final int INVOKEVIRTUAL = 0xb6;
    private static final int INVOKESTATIC = 0xb8;
    private static final int ATHROW = 0xbf;
    private static final int MONITORENTER = 0xc2;
    private static final int WIDE = 0xc4;
    /** The length of each instruction, sixteen opcodes to a string. It varies where there is a 0. */
    private static final String LENGTHS = "1111111111111111" + "2323322222111111" + "1111111111111111" + "1111112222211111"
            + "1111111111111111" + "1111111111111111" + "1111111111111111" + "1111111111111111" + "1111311111111111"
            + "1111111113333333" + "3333333332001111" + "1133333335532311" + "3311043355";

    private final byte[] bytes;
    private final ByteBuffer in;
    /** Where each constant starts. */
    private final int[] constants;
    private final int poolEnd;
    private final ByteArrayOutputStream addedConstants = new ByteArrayOutputStream();
    private int constantCount;
    private int unwindingClass;
    /** By the constant of a method that the class calls: that of the one in Exit to call instead, or 0. */
    private final int[] replacements;
    /** By name, which is all that a stack trace tells. */
    private final Set<String> unguardedMethods = new HashSet<>();

    RedirectedClass(byte[] bytes) {
        this.bytes = bytes;
        in = ByteBuffer.wrap(bytes);
        constantCount = in.getChar(POOL_START - Short.BYTES);
        constants = new int[constantCount];
        replacements = new int[constantCount];
        int place = POOL_START;
        for (int index = 1; index < constants.length; index++) {
            constants[index] = place;
            int tag = bytes[place];
            place += 1 + (tag == ClassFile.UTF8 ? Short.BYTES + in.getChar(place + 1) : ClassFile.CONSTANT_BYTES[tag]);
            index += tag == ClassFile.LONG || tag == ClassFile.DOUBLE ? 1 : 0;
        }
        poolEnd = place;
    }

    String superclass() {
        int index = in.getChar(poolEnd + 2 * Short.BYTES);
        return index == 0 ? "" : text(part(index, 0));
    }

    boolean letsExitPass(String method) {
        // A class spells a letter beyond 16 bits in its own way, so such a name would not be found.
        boolean isPlainName = method.codePointCount(0, method.length()) == method.length();
        return isPlainName && constants.length <= MAX_CONSTANTS && !unguardedMethods.contains(method);
    }

    boolean needsOnlyExitOfRuntime() {
        for (int index = 1; index < constants.length; index++) {
            if (isMethod(index) && ownerOf(index).equals(RUNTIME) && !HARMLESS_OF_RUNTIME.contains(nameOf(index))) {
                return false;
            }
        }
        return true;
    }

    /** Call it once. */
    byte[] rewrite(Set<String> threadClasses) {
        if (constants.length > MAX_CONSTANTS) {
            return bytes;
        }
        for (int index = 1; index < constants.length; index++) {
            replacements[index] = isMethod(index) ? replacementOf(index, threadClasses) : 0;
        }
        unwindingClass = addConstant(CLASS, addText("grader/Exit$Unwinding"));
        ByteArrayOutputStream rest = new ByteArrayOutputStream();
        in.position(poolEnd);
        copy(rest, 3 * Short.BYTES); // Its flags, its name and its superclass.
        copy(rest, copyCount(rest) * Short.BYTES); // Its interfaces.
        copyMembers(rest); // Its fields.
        copyMembers(rest);
        copy(rest, in.remaining());

        ByteArrayOutputStream whole = new ByteArrayOutputStream();
        whole.write(bytes, 0, POOL_START - Short.BYTES);
        writeShorts(whole, constantCount);
        whole.write(bytes, POOL_START, poolEnd - POOL_START);
        whole.writeBytes(addedConstants.toByteArray());
        whole.writeBytes(rest.toByteArray());
        return whole.toByteArray();
    }

    /** The first or the second constant that this one refers to. */
    private int part(int index, int which) {
        return in.getChar(constants[index] + 1 + which * Short.BYTES);
    }

    private String text(int index) {
        return new String(bytes, constants[index] + 1 + Short.BYTES, part(index, 0), StandardCharsets.UTF_8);
    }

    private boolean isMethod(int index) {
        return constants[index] != 0 && bytes[constants[index]] == METHOD;
    }

    private String ownerOf(int method) {
        return text(part(part(method, 0), 0));
    }

    private String nameOf(int method) {
        return text(part(part(method, 1), 0));
    }

    private int replacementOf(int method, Set<String> threadClasses) {
        String owner = ownerOf(method);
        String name = nameOf(method);
        String type = text(part(part(method, 1), 1));
        if (owner.equals("java/lang/System") && name.equals("exit")) {
            return addMethodOfExit(name, type);
        }
        if (owner.equals(RUNTIME) && (name.equals("exit") || name.equals("halt"))) {
            return addMethodOfExit(name, "(L" + RUNTIME + ";I)V");
        }
        boolean joins = threadClasses.contains(owner) && name.equals("join") && type.equals("()V");
        return joins ? addMethodOfExit(name, "(L" + THREAD + ";)V") : 0;
    }

    private int addMethodOfExit(String name, String type) {
        return addConstant(METHOD, addConstant(CLASS, addText("grader/Exit")),
                addConstant(NAME_AND_TYPE, addText(name), addText(type)));
    }

    private int addText(String ascii) {
        int index = addConstant(ClassFile.UTF8, ascii.length());
        addedConstants.writeBytes(ascii.getBytes(StandardCharsets.UTF_8));
        return index;
    }

    private int addConstant(int tag, int... parts) {
        addedConstants.write(tag);
        writeShorts(addedConstants, parts);
        return constantCount++;
    }

    private static void writeShorts(ByteArrayOutputStream out, int... values) {
        for (int value : values) {
            out.write(value >> Byte.SIZE);
            out.write(value);
        }
    }

    private static void writeWithLength(ByteArrayOutputStream out, byte[] content) {
        writeShorts(out, content.length >> Short.SIZE, content.length);
        out.writeBytes(content);
    }

    private byte[] take(int length) {
        byte[] taken = new byte[length];
        in.get(taken);
        return taken;
    }

    private void copy(ByteArrayOutputStream out, int length) {
        out.writeBytes(take(length));
    }

    private int copyCount(ByteArrayOutputStream out) {
        int value = in.getChar();
        writeShorts(out, value);
        return value;
    }

    private void copyMembers(ByteArrayOutputStream out) {
        for (int members = copyCount(out); members > 0; members--) {
            copy(out, Short.BYTES); // Its flags.
            String name = text(copyCount(out));
            copy(out, Short.BYTES); // Its type.
            for (int attributes = copyCount(out); attributes > 0; attributes--) {
                boolean isCode = text(copyCount(out)).equals("Code");
                int length = in.getInt();
                writeWithLength(out, isCode ? rewriteCode(name, in.position() + length) : take(length));
            }
        }
    }

    private byte[] rewriteCode(String method, int end) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        copy(out, 2 * Short.BYTES); // The sizes of its stack and its variables.
        byte[] code = take(in.getInt());
        // The JVM does not compile a method that may leave a synchronized block without unlocking.
        boolean canGuard = !redirectCalls(code) && code.length < MAX_CODE_BYTES;
        boolean isGuarded = false;
        ByteArrayOutputStream handlers = new ByteArrayOutputStream();
        for (int left = in.getChar(); left > 0; left--) {
            int[] handler = {in.getChar(), in.getChar(), in.getChar(), in.getChar()};
            if (catchesErrors(handler[3]) && canGuard) {
                writeShorts(handlers, handler[0], handler[1], code.length, unwindingClass);
                isGuarded = true;
            } else if (catchesErrors(handler[3])) {
                unguardedMethods.add(method);
            }
            writeShorts(handlers, handler);
        }
        if (isGuarded) {
            code = Arrays.copyOf(code, code.length + 1);
            code[code.length - 1] = (byte) ATHROW;
        }
        writeWithLength(out, code);
        writeShorts(out, handlers.size() / HANDLER_BYTES);
        out.writeBytes(handlers.toByteArray());
        copy(out, end - in.position());
        return out.toByteArray();
    }

    private boolean catchesErrors(int caught) {
        String name = caught == 0 ? "java/lang/Throwable" : text(part(caught, 0));
        return name.equals("java/lang/Throwable") || name.equals("java/lang/Error");
    }

    /** Returns whether the code has a synchronized block. */
    private boolean redirectCalls(byte[] instructions) {
        ByteBuffer code = ByteBuffer.wrap(instructions);
        boolean locks = false;
        for (int place = 0; place < instructions.length; place += lengthAt(code, place)) {
            int opcode = Byte.toUnsignedInt(instructions[place]);
            locks |= opcode == MONITORENTER;
            int replacement = opcode == INVOKEVIRTUAL || opcode == INVOKESTATIC ? replacements[code.getChar(place + 1)] : 0;
            if (replacement != 0) {
                code.put(place, (byte) INVOKESTATIC).putChar(place + 1, (char) replacement);
            }
        }
        return locks;
    }

    private static int lengthAt(ByteBuffer code, int place) {
        int opcode = Byte.toUnsignedInt(code.get(place));
        // A switch's table is aligned, and starts with its default.
        int table = (place / Integer.BYTES + 2) * Integer.BYTES;
        switch (opcode) {
            case TABLESWITCH:
                return table - place + (code.getInt(table + Integer.BYTES) - code.getInt(table) + 3) * Integer.BYTES;
            case LOOKUPSWITCH:
                return table - place + (2 * code.getInt(table) + 1) * Integer.BYTES;
            case WIDE:
                return Byte.toUnsignedInt(code.get(place + 1)) == IINC ? 6 : 4;
            default:
                return LENGTHS.charAt(opcode) - '0';
        }
    }
}
