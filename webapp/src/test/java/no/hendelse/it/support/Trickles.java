package no.hendelse.it.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** Connections that each begin a POST, and then send a byte of its body twice a second. */
public final class Trickles implements AutoCloseable {
    private final List<Socket> sockets = new ArrayList<>();
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();

    /** Opens this many for each path. */
    public Trickles(int port, int each, String... paths) throws IOException {
        for (String path : paths) {
            for (int i = 0; i < each; i++) {
                Socket socket = new Socket(InetAddress.getLoopbackAddress(), port);
                socket.setSoTimeout(30_000);
                socket.getOutputStream()
                        .write(("POST " + path + " HTTP/1.1\r\nHost: localhost\r\nContent-Length: 100000\r\n"
                                        + "Content-Type: application/x-www-form-urlencoded\r\n\r\n")
                                .getBytes(UTF_8));
                sockets.add(socket);
            }
        }
        Future<?> unused =
                timer.scheduleWithFixedDelay(() -> sockets.forEach(Trickles::drip), 0, 500, TimeUnit.MILLISECONDS);
    }

    private static void drip(Socket socket) {
        try {
            socket.getOutputStream().write('x');
        } catch (IOException answered) {
            // The server has closed it.
        }
    }

    /** Waits for each one's status. */
    public List<String> statuses() throws IOException {
        List<String> statuses = new ArrayList<>();
        for (Socket socket : sockets) {
            statuses.add(new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8))
                    .readLine()
                    .substring(9, 12));
        }
        return statuses;
    }

    /** How many have been answered. */
    public int answered() throws IOException {
        int answered = 0;
        for (Socket socket : sockets) {
            answered += Math.min(1, socket.getInputStream().available());
        }
        return answered;
    }

    @Override
    public void close() throws IOException {
        timer.shutdownNow();
        for (Socket socket : sockets) {
            socket.close();
        }
    }
}
