package no.hendelse.webapp.admission;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ReadListener;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletInputStream;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import no.hendelse.http.RawBody;

/** Lets a request go on only once its body has arrived, so that a slow sender holds no thread. */
public class WholeBody extends HttpFilter {
    private static final long serialVersionUID = 1L;
    private static final Duration DEADLINE = Duration.ofSeconds(10);

    /** Of all bodies together. */
    private static final long MOST_BYTES = 64L * RawBody.MAX_BYTES;

    private static final Parked.Refusal LATE =
            new Parked.Refusal(408, "The body did not arrive within " + DEADLINE.toSeconds() + " s");
    private static final Parked.Refusal CUT = new Parked.Refusal(400, "The body could not be read to its end");
    private static final Parked.Refusal TOO_LARGE = new Parked.Refusal(413, RawBody.TOO_LARGE);
    private static final Parked.Refusal NO_ROOM =
            new Parked.Refusal(503, "Too many large bodies are arriving at once. Try again");

    private final AtomicLong allBytes = new AtomicLong();

    @Override
    protected void doFilter(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        if (request.getContentLengthLong() > RawBody.MAX_BYTES) {
            TOO_LARGE.send(response);
        } else if (request.getContentLengthLong() > 0 || request.getHeader("Transfer-Encoding") != null) {
            Arrival arrival = new Arrival(request, response);
            arrival.input.setReadListener(arrival);
        } else {
            chain.doFilter(request, response);
        }
    }

    private final class Arrival implements ReadListener {
        private final ByteArrayOutputStream body = new ByteArrayOutputStream();
        private boolean ended;
        private final ServletInputStream input;
        private final Parked parked;

        Arrival(HttpServletRequest request, HttpServletResponse response) throws IOException {
            input = request.getInputStream();
            parked = new Parked(new ReadRequest(request, body::toByteArray), response, DEADLINE, LATE, this::end);
        }

        private synchronized void end() {
            if (!ended) {
                ended = true;
                allBytes.addAndGet(-body.size());
            }
        }

        /** Returns whether there is room for more. */
        private synchronized boolean keep(byte[] part, int length) {
            if (ended) {
                return false;
            }
            body.write(part, 0, length);
            return allBytes.addAndGet(length) <= MOST_BYTES && body.size() <= RawBody.MAX_BYTES;
        }

        @Override
        public void onDataAvailable() throws IOException {
            byte[] part = new byte[8192];
            int length;
            while (input.isReady() && (length = input.read(part)) >= 0) {
                if (!keep(part, length)) {
                    parked.refuse(body.size() > RawBody.MAX_BYTES ? TOO_LARGE : NO_ROOM);
                    return;
                }
            }
        }

        @Override
        public void onAllDataRead() {
            parked.resume();
        }

        @Override
        public void onError(Throwable failure) {
            parked.refuse(CUT);
        }
    }
}
