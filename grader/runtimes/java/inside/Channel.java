package grader;

import java.io.DataInputStream;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Frames to and from the judge; launch/inside/protocol.hpp has the protocol. */
final class Channel {
    static final char READY = 'R';
    static final char ANSWER = 'A';
    static final char ERROR = 'E';
    static final char OUT_OF_MEMORY = 'M';
    static final char UNUSABLE = 'U';

    static final byte[] REFUSED_MEMORY = {'M', 0};
    static final byte[] READING_SOLUTION = {'L', 0};

    private static final int HEADER_BYTES = 14;

    // Java cannot adopt a descriptor by its number.
    private final DataInputStream requests = new DataInputStream(new FileInputStream("/proc/self/fd/3"));
    private final OutputStream replies = new FileOutputStream("/proc/self/fd/4");
    private final OutputStream notes = new FileOutputStream("/proc/self/fd/7");

    Channel() throws IOException {
    }

    byte[] readRequest() throws IOException {
        byte[] request = new byte[Integer.reverseBytes(requests.readInt())];
        requests.readFully(request);
        return request;
    }

    static byte[] frame(char kind, byte[] value, boolean isReusable, long callNanos) {
        return ByteBuffer.allocate(HEADER_BYTES + value.length).order(ByteOrder.LITTLE_ENDIAN)
                .putInt(HEADER_BYTES - Integer.BYTES + value.length).put((byte) kind)
                .put((byte) (isReusable ? 1 : 0)).putLong(callNanos).put(value).array();
    }

    void note(byte[] note) throws IOException {
        notes.write(note);
    }

    void send(byte[] frame) throws IOException {
        replies.write(frame);
    }

    void send(char kind, Object value, boolean isReusable) throws IOException {
        send(frame(kind, Encoder.encode(value), isReusable, 0));
    }
}
