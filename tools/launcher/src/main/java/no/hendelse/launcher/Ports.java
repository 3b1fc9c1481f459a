package no.hendelse.launcher;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

public final class Ports {
    /** Below the range that the system hands to outgoing connections, one of which could otherwise take a kept port. */
    private static final int FIRST = 20_000;

    private static final int LAST = 32_000;

    /** A picked port stays free until its server has started, which can take seconds. */
    private static final Set<Integer> PICKED = ConcurrentHashMap.newKeySet();

    private Ports() {}

    /** A free port on loopback. */
    public static int pick() {
        return ThreadLocalRandom.current()
                .ints(1000, FIRST, LAST)
                .filter(PICKED::add)
                .filter(port -> obstacle(InetAddress.getLoopbackAddress(), port).isEmpty())
                .findFirst()
                .orElseThrow(() -> new Refusal("No port between " + FIRST + " and " + LAST + " is free."));
    }

    static void requireFree(InetAddress host, int port, String advice) {
        // A process that was killed a moment ago may still hold the port. So may a child process that another thread
        // began to start while a probe was open, which is why the first free answer stands.
        Optional<String> obstacle = obstacle(host, port);
        for (int tries = 0; tries < 20 && obstacle.isPresent(); tries++) {
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(100));
            obstacle = obstacle(host, port);
        }
        if (obstacle.isPresent()) {
            throw new Refusal("Port " + port + " on " + host.getHostAddress() + " cannot be used: " + obstacle.get()
                    + ". " + advice);
        }
    }

    private static Optional<String> obstacle(InetAddress host, int port) {
        try (ServerSocket ignored = new ServerSocket(port, 1, host)) {
            return Optional.empty();
        } catch (IOException e) {
            return Optional.of(String.valueOf(e.getMessage()));
        }
    }
}
