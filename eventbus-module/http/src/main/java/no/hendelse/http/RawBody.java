package no.hendelse.http;

import jakarta.servlet.http.HttpServletRequest;
import java.io.EOFException;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.security.Principal;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A request's bytes, read on the request's own thread within limits of size, time and number of senders. The body counts
 * against the node's memory for bodies until it is closed.
 */
public final class RawBody implements AutoCloseable {
    public static final int MAX_BYTES = 1 << 20;
    public static final String TOO_LARGE = "The body is larger than the limit of " + MAX_BYTES + " bytes";

    private static final String RECEIVED = RawBody.class.getName();
    private static final Duration DEADLINE = Duration.ofSeconds(10);
    private static final BodyMemory MEMORY = new BodyMemory(64 * MAX_BYTES);

    /** Two rooms, so that strangers who send slowly cannot keep out callers who have logged in. */
    private static final WaitingRoom STRANGERS = new WaitingRoom(200, 128);

    private static final WaitingRoom LOGGED_IN = new WaitingRoom(200, 128);

    private final BodyMemory.Buffer buffer = MEMORY.buffer();

    private RawBody() {}

    /** The body that a filter has {@linkplain #receive received}, or else the body as it arrives now. */
    public static byte[] read(HttpServletRequest request) {
        if (request.getAttribute(RECEIVED) instanceof RawBody received) {
            return received.bytes();
        }
        Principal login = request.getUserPrincipal();
        try (RawBody body = receive(request, login == null ? null : login.getName())) {
            request.removeAttribute(RECEIVED);
            return body.bytes();
        }
    }

    /**
     * Waits for the whole body. For a filter, which closes the result when the request has ended.
     *
     * @param login whom the wait counts against. With null it counts against the caller's address
     * @throws Problem if the body is too large, too slow or cut off, or too many are arriving
     */
    public static RawBody receive(HttpServletRequest request, @Nullable String login) {
        RawBody body = new RawBody();
        try {
            if (request.getContentLengthLong() > MAX_BYTES) {
                throw new Problem(413, TOO_LARGE);
            }
            if (request.getContentLengthLong() != 0) {
                (login == null ? STRANGERS : LOGGED_IN)
                        .whileSeated(
                                Optional.ofNullable(login).orElseGet(request::getRemoteAddr), () -> body.fill(request));
            }
        } catch (Problem refusal) {
            body.close();
            // The rest of the body is still on the connection.
            throw refusal.withHeader("Connection", "close");
        } catch (RuntimeException e) {
            body.close();
            throw e;
        }
        request.setAttribute(RECEIVED, body);
        return body;
    }

    private void fill(HttpServletRequest request) {
        long deadline = System.nanoTime() + DEADLINE.toNanos();
        try {
            // One read can block for the server's own read timeout, so the deadline is checked between reads.
            while (buffer.readFrom(request.getInputStream())) {
                if (buffer.size() > MAX_BYTES) {
                    throw new Problem(413, TOO_LARGE);
                }
                if (System.nanoTime() - deadline > 0) {
                    throw new SocketTimeoutException();
                }
            }
            if (buffer.size() < request.getContentLengthLong()) {
                throw new EOFException();
            }
        } catch (SocketTimeoutException e) {
            throw new Problem(408, "The body did not arrive within " + DEADLINE.toSeconds() + " s");
        } catch (IOException e) {
            throw Problem.badRequest("The body could not be read to its end");
        }
    }

    public byte[] bytes() {
        return buffer.bytes();
    }

    @Override
    public void close() {
        buffer.release();
    }
}
