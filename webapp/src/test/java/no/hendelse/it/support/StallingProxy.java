package no.hendelse.it.support;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import no.hendelse.launcher.Ports;

/** Forwards a loopback port, and can hold all traffic without closing anything, as a bad network does. */
public final class StallingProxy implements AutoCloseable {
    private final ServerSocket server = new ServerSocket(Ports.pick(), 200, InetAddress.getLoopbackAddress());
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final String url;
    private volatile CountDownLatch open = new CountDownLatch(0);
    private volatile AtomicBoolean cut = new AtomicBoolean();

    /** Stands in front of the port in this JDBC or broker URL. */
    public StallingProxy(String targetUrl) throws IOException {
        int target = URI.create(targetUrl.replace("jdbc:", "")).getPort();
        url = targetUrl.replace(":" + target, ":" + server.getLocalPort());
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

    public String url() {
        return url;
    }

    public void stall() {
        open = new CountDownLatch(1);
    }

    public void resume() {
        open.countDown();
    }

    /** The connections that are open now stay silent for good, as after a failover. New ones work. */
    public void cut() {
        AtomicBoolean old = cut;
        cut = new AtomicBoolean();
        old.set(true);
    }

    private void connect(Socket client, int target) throws IOException {
        try {
            Socket upstream = new Socket(InetAddress.getLoopbackAddress(), target);
            AtomicBoolean silent = cut;
            threads.execute(() -> pump(client, upstream, silent));
            threads.execute(() -> pump(upstream, client, silent));
        } catch (IOException e) {
            client.close();
            throw e;
        }
    }

    private void pump(Socket from, Socket to, AtomicBoolean silent) {
        try (from;
                to) {
            to.setTcpNoDelay(true);
            byte[] buffer = new byte[16_384];
            int read;
            do {
                read = from.getInputStream().read(buffer);
                open.await();
                if (silent.get()) {
                    new CountDownLatch(1).await();
                }
                to.getOutputStream().write(buffer, 0, Math.max(0, read));
            } while (read >= 0);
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
