package no.hendelse.http;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.Semaphore;

/** Bounds the bytes that a node's large request bodies take together. */
final class BodyMemory {
    /** The start of each body is not counted, so that large bodies cannot keep out ordinary ones. */
    static final int UNCOUNTED = 64 << 10;

    private final Semaphore freeBytes;

    BodyMemory(int bytes) {
        freeBytes = new Semaphore(bytes);
    }

    Buffer buffer() {
        return new Buffer();
    }

    /** One request's body, as far as it has arrived. */
    final class Buffer {
        private final ByteArrayOutputStream body = new ByteArrayOutputStream();
        private final byte[] part = new byte[8192];
        private int counted;

        /** Waits for some more of the body. Returns false at its end. */
        boolean readFrom(InputStream input) throws IOException {
            int length = input.read(part);
            if (length < 0) {
                return false;
            }
            int more = Math.max(0, body.size() + length - UNCOUNTED) - counted;
            if (!freeBytes.tryAcquire(more)) {
                throw Problem.busy("Too many large bodies are arriving at once. Try again");
            }
            counted += more;
            body.write(part, 0, length);
            return true;
        }

        int size() {
            return body.size();
        }

        byte[] bytes() {
            return body.toByteArray();
        }

        void release() {
            freeBytes.release(counted);
            counted = 0;
        }
    }
}
