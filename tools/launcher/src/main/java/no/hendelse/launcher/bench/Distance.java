package no.hendelse.launcher.bench;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/** A proxy on loopback that holds each message to PostgreSQL for a millisecond, as the network to a managed database does. */
final class Distance implements AutoCloseable {
    private static final Duration DELAY = Duration.ofMillis(1);

    private final ServerSocket listener = new ServerSocket(0, 100, InetAddress.getLoopbackAddress());
    private volatile boolean delaying;

    Distance(int postgresPort) throws IOException {
        inBackground(() -> {
            while (!listener.isClosed()) {
                Socket client = listener.accept();
                Socket server = new Socket(InetAddress.getLoopbackAddress(), postgresPort);
                inBackground(() -> copy(client, server, true));
                inBackground(() -> copy(server, client, false));
            }
        });
    }

    private interface Work {
        void run() throws IOException;
    }

    private static void inBackground(Work work) {
        Thread thread = new Thread(() -> {
            try {
                work.run();
            } catch (IOException closed) {
                // One side has hung up, and the other sees its socket close.
            }
        });
        thread.setDaemon(true);
        thread.start();
    }

    private void copy(Socket from, Socket to, boolean towardsDatabase) throws IOException {
        to.setTcpNoDelay(true);
        byte[] buffer = new byte[1 << 16];
        try (InputStream in = from.getInputStream();
                OutputStream out = to.getOutputStream()) {
            for (int length = in.read(buffer); length >= 0; length = in.read(buffer)) {
                if (towardsDatabase && delaying) {
                    LockSupport.parkNanos(DELAY.toNanos());
                }
                out.write(buffer, 0, length);
            }
        }
    }

    int port() {
        return listener.getLocalPort();
    }

    /** Until this is called nothing is held, so that the contestants warm up quickly. */
    void begin() {
        delaying = true;
    }

    @Override
    public void close() throws IOException {
        listener.close();
    }
}
