package no.hendelse.http;

import java.util.HashMap;
import java.util.Map;

/** Bounds how many of the server's threads may wait for a request's body, in all and for each sender. */
final class WaitingRoom {
    private final int seats;
    private final int seatsForEach;
    private final Map<String, Integer> bySender = new HashMap<>();
    private int taken;

    WaitingRoom(int seats, int seatsForEach) {
        this.seats = seats;
        this.seatsForEach = seatsForEach;
    }

    /** @throws Problem at once, if there is no seat for this sender */
    void whileSeated(String sender, Runnable waiting) {
        if (!enter(sender)) {
            throw Problem.busy("Too many bodies are arriving slowly at once. Try again");
        }
        try {
            waiting.run();
        } finally {
            leave(sender);
        }
    }

    private synchronized boolean enter(String sender) {
        if (taken >= seats || bySender.getOrDefault(sender, 0) >= seatsForEach) {
            return false;
        }
        taken++;
        bySender.merge(sender, 1, Integer::sum);
        return true;
    }

    private synchronized void leave(String sender) {
        taken--;
        bySender.computeIfPresent(sender, (unused, count) -> count == 1 ? null : count - 1);
    }
}
