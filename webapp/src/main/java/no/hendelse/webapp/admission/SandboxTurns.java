package no.hendelse.webapp.admission;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Optional;
import java.util.Queue;
import no.hendelse.bus.Environment;
import no.hendelse.webapp.login.Caller;

/** Lets a few of sandbox's API calls run at a time, so that a sandbox which is stuck cannot take the threads that live needs. */
public class SandboxTurns extends HttpFilter {
    private static final long serialVersionUID = 1L;
    private static final int TURNS = 8;
    private static final int MOST_WAITING = 1000;
    private static final Duration PATIENCE = Duration.ofSeconds(5);

    /** When no turn has begun for this long, waiting for one is of no use. */
    private static final Duration STUCK_AFTER = Duration.ofSeconds(2);

    private static final String HAS_TURN = SandboxTurns.class.getName();
    private static final Parked.Refusal BUSY =
            new Parked.Refusal(503, "Sandbox is busy, or its database is slow. Try again");

    private final transient Queue<Parked> waiting = new ArrayDeque<>();
    private int running;
    private long lastBegan;

    @Override
    protected void doFilter(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        if (!Caller.of(request).environment().equals(Optional.of(Environment.SANDBOX))) {
            chain.doFilter(request, response);
        } else if (request.getAttribute(HAS_TURN) != null || takeTurn(request, response)) {
            try {
                chain.doFilter(request, response);
            } finally {
                passTurnOn();
            }
        }
    }

    /** If there is none, the request has been parked or refused. */
    private synchronized boolean takeTurn(HttpServletRequest request, HttpServletResponse response) throws IOException {
        if (running < TURNS) {
            running++;
            lastBegan = System.nanoTime();
            return true;
        }
        if (waiting.size() >= MOST_WAITING || System.nanoTime() - lastBegan > STUCK_AFTER.toNanos()) {
            BUSY.send(response);
        } else {
            // It comes back here only when it is given a turn.
            request.setAttribute(HAS_TURN, true);
            waiting.add(new Parked(request, response, PATIENCE, BUSY, () -> {}));
        }
        return false;
    }

    private void passTurnOn() {
        Optional<Parked> next;
        do {
            next = nextOrFreeTurn();
        } while (next.isPresent() && !next.get().resume());
    }

    private synchronized Optional<Parked> nextOrFreeTurn() {
        lastBegan = System.nanoTime();
        running -= waiting.isEmpty() ? 1 : 0;
        return Optional.ofNullable(waiting.poll());
    }
}
