package no.hendelse.it.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.net.ssl.SSLContext;

/** A mail server on loopback that offers STARTTLS and the given extensions, and remembers each recipient. */
public final class SmtpStandIn implements AutoCloseable {
    public final List<String> recipients = new CopyOnWriteArrayList<>();

    private final ServerSocket server = new ServerSocket(0, 10, InetAddress.getLoopbackAddress());
    private final SSLContext tls;
    private final String extensions;

    public SmtpStandIn(SSLContext tls, String extension) throws IOException {
        this.tls = tls;
        this.extensions = "250-localhost\r\n250-STARTTLS\r\n250-AUTH PLAIN\r\n250 " + extension;
        new Thread(this::serve).start();
    }

    public int port() {
        return server.getLocalPort();
    }

    private void serve() {
        while (!server.isClosed()) {
            try (Socket client = server.accept()) {
                say(client, "220 localhost");
                talk(client);
            } catch (IOException hungUp) {
                // As a client does that distrusts the certificate.
            }
        }
    }

    private void talk(Socket client) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(client.getInputStream(), UTF_8));
        for (String line = in.readLine(); line != null; line = in.readLine()) {
            switch (line.split(" ", 2)[0]) {
                case "EHLO" -> say(client, extensions);
                case "STARTTLS" -> {
                    say(client, "220 Go on");
                    try (Socket secure = tls.getSocketFactory().createSocket(client, null, true)) {
                        talk(secure);
                    }
                    return;
                }
                case "AUTH" -> say(client, "235 Welcome");
                case "RCPT" -> {
                    recipients.add(line.replaceAll(".*<|>.*", ""));
                    say(client, "250 Fine");
                }
                case "DATA" -> {
                    say(client, "354 Go on");
                    say(
                            client,
                            "250 Took "
                                    + in.lines()
                                            .takeWhile(text -> !text.equals("."))
                                            .count() + " lines");
                }
                default -> say(client, "250 Fine");
            }
        }
    }

    private static void say(Socket client, String text) throws IOException {
        client.getOutputStream().write((text + "\r\n").getBytes(UTF_8));
    }

    @Override
    public void close() throws IOException {
        server.close();
    }
}
