package no.hendelse.it.faults;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import no.hendelse.launcher.Ports;

/** Forwards a loopback port, and can hold all traffic without closing anything, as a bad network does. */
final class StallingProxy implements AutoCloseable {
    private final ServerSocket server = new ServerSocket(Ports.pick(), 200, InetAddress.getLoopbackAddress());
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private volatile CountDownLatch open = new CountDownLatch(0);

    StallingProxy(int target) throws IOException {
        threads.execute(() -> {
            while (!server.isClosed()) {
                try {
                    connect(server.accept(), target);
                } catch (IOException e) {
                    // The proxy was closed, or the target is down, which the client has been shown.
                }
            }
        });
    }

    int port() {
        return server.getLocalPort();
    }

    void stall() {
        open = new CountDownLatch(1);
    }

    void resume() {
        open.countDown();
    }

    private void connect(Socket client, int target) throws IOException {
        try {
            Socket upstream = new Socket(InetAddress.getLoopbackAddress(), target);
            threads.execute(() -> pump(client, upstream));
            threads.execute(() -> pump(upstream, client));
        } catch (IOException e) {
            client.close();
            throw e;
        }
    }

    private void pump(Socket from, Socket to) {
        try (from;
                to) {
            to.setTcpNoDelay(true);
            byte[] buffer = new byte[16_384];
            for (int read = from.getInputStream().read(buffer);
                    read >= 0;
                    read = from.getInputStream().read(buffer)) {
                open.await();
                to.getOutputStream().write(buffer, 0, read);
            }
        } catch (IOException | InterruptedException e) {
            // One side has gone, and closing both tells the other.
        }
    }

    @Override
    public void close() throws IOException {
        server.close();
        threads.shutdownNow();
    }
}
