package grader;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.Properties;

/** The JVM's global state that a solution can reach through System and Locale. */
final class Surroundings {
    /** A standard stream that cannot be closed. The first bytes, which the judge keeps, go at once. */
    private static final class Output extends OutputStream {
        private static final int CHUNK_BYTES = 8192;

        private final FileOutputStream stream;
        private final ByteArrayOutputStream pending = new ByteArrayOutputStream();
        private final long promptBytes;
        private long written;

        Output(FileDescriptor descriptor, long promptBytes) {
            this.promptBytes = promptBytes;
            stream = new FileOutputStream(descriptor);
        }

        @Override
        public synchronized void write(int value) throws IOException {
            pending.write(value);
            if (value == '\n' && written < promptBytes || pending.size() >= CHUNK_BYTES) {
                drain();
            }
        }

        @Override
        public synchronized void write(byte[] bytes, int offset, int length) throws IOException {
            pending.write(bytes, offset, length);
            if (written < promptBytes || pending.size() >= CHUNK_BYTES) {
                drain();
            }
        }

        @Override
        public void flush() throws IOException {
            if (written < promptBytes) {
                drain();
            }
        }

        /** Bytes that a plain JVM would hold back too are lost, as there. */
        void endAbruptly() throws IOException {
            if (written >= promptBytes) {
                drain();
            }
        }

        void startAnew() {
            pending.reset();
            written = 0;
        }

        synchronized void drain() throws IOException {
            if (pending.size() > 0) {
                pending.writeTo(stream);
                written += pending.size();
                pending.reset();
            }
        }
    }

    private final Output out;
    private final Output err = new Output(FileDescriptor.err, Output.CHUNK_BYTES);
    private final FileInputStream in = new FileInputStream(FileDescriptor.in) {
        @Override
        public void close() {
            // It serves the next case too.
        }
    };
    private final Properties original = (Properties) System.getProperties().clone();
    private final Object[] keys = original.keySet().toArray();
    private final Object[] values = original.values().toArray();
    private Properties lent = System.getProperties();
    private final Locale locale = Locale.getDefault();

    /** A program may end with System.exit or wait for a reply, so nothing that it prints is held back. */
    Surroundings(boolean isProgram) {
        out = new Output(FileDescriptor.out, isProgram ? Long.MAX_VALUE : Output.CHUNK_BYTES);
    }

    void reset() {
        out.startAnew();
        err.startAnew();
        Locale.setDefault(locale);
    }

    /** This costs more than a small case does, so it is only for after a case that could reach System. */
    void renewSystem() {
        System.setOut(new PrintStream(out, false, StandardCharsets.UTF_8));
        System.setErr(new PrintStream(err, false, StandardCharsets.UTF_8));
        System.setIn(new BufferedInputStream(in));
        if (havePropertiesChanged()) {
            lent = (Properties) original.clone();
            System.setProperties(lent);
        }
    }

    /** By identity, because equals could be the solution's own code. */
    private boolean havePropertiesChanged() {
        boolean differ = System.getProperties() != lent || lent.size() != keys.length;
        for (int index = 0; index < keys.length && !differ; index++) {
            differ = lent.get(keys[index]) != values[index];
        }
        return differ;
    }

    void flush() throws IOException {
        out.drain();
        err.drain();
    }

    /** In place of flush, after System.exit. */
    void endAbruptly() throws IOException {
        out.endAbruptly();
        err.endAbruptly();
    }
}
