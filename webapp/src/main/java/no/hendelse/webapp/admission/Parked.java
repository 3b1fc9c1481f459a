package no.hendelse.webapp.admission;

import jakarta.servlet.AsyncContext;
import jakarta.servlet.AsyncEvent;
import jakarta.servlet.AsyncListener;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import no.hendelse.http.Problem;

/** A request that waits with no thread. It goes on or is refused, whichever comes first. */
final class Parked implements AsyncListener {
    private final AsyncContext context;
    private final HttpServletResponse response;
    private final Refusal whenLate;
    private final Runnable onEnd;
    private final AtomicBoolean waiting = new AtomicBoolean(true);

    record Refusal(int status, String detail) {
        void send(HttpServletResponse response) throws IOException {
            if (status == HttpServletResponse.SC_SERVICE_UNAVAILABLE) {
                response.setHeader("Retry-After", "1");
            } else {
                // The rest of its body is still on the connection.
                response.setHeader("Connection", "close");
            }
            Problem.write(response, status, detail);
        }
    }

    /** @param onEnd runs when the request has been answered, however that came about */
    Parked(
            HttpServletRequest request,
            HttpServletResponse response,
            Duration patience,
            Refusal whenLate,
            Runnable onEnd) {
        this.context = request.startAsync(request, response);
        this.response = response;
        this.whenLate = whenLate;
        this.onEnd = onEnd;
        context.setTimeout(patience.toMillis());
        context.addListener(this);
        // Under load Liberty can end a parked request by itself, which must not look like a success.
        response.setStatus(whenLate.status());
    }

    /** Sends it through the filters again, on one of the server's threads. False if it has ended already. */
    boolean resume() {
        boolean first = waiting.getAndSet(false);
        if (first) {
            response.setStatus(HttpServletResponse.SC_OK);
            context.dispatch();
        }
        return first;
    }

    void refuse(Refusal refusal) {
        if (waiting.getAndSet(false)) {
            try {
                refusal.send(response);
            } catch (IOException gone) {
                // There is nobody to tell.
            } finally {
                context.complete();
            }
        }
    }

    @Override
    public void onTimeout(AsyncEvent event) {
        refuse(whenLate);
    }

    @Override
    public void onError(AsyncEvent event) {
        refuse(whenLate);
    }

    @Override
    public void onComplete(AsyncEvent event) {
        waiting.set(false);
        onEnd.run();
    }

    /** The container drops its listeners when the request is parked again. */
    @Override
    public void onStartAsync(AsyncEvent event) {
        event.getAsyncContext().addListener(this);
    }
}
