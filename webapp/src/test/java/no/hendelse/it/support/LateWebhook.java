package no.hendelse.it.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import no.hendelse.launcher.demo.StripeStandIn;

/** A sandbox webhook of Stripe's whose last byte comes long after its others. */
public final class LateWebhook {
    private LateWebhook() {}

    /** Returns the status. The address goes in {@code X-Forwarded-For}. */
    public static int send(int port, String address, String intent, Duration lateBy)
            throws IOException, InterruptedException {
        String body = StripeStandIn.event("payment_intent.created", false, Map.of("id", intent));
        byte[] request = ("POST /webhooks/stripe HTTP/1.1\r\nHost: localhost\r\nX-Forwarded-For: " + address
                        + "\r\nStripe-Signature: "
                        + StripeStandIn.signature(body, Application.SANDBOX_SECRET, Instant.now())
                        + "\r\nContent-Length: " + body.length() + "\r\n\r\n" + body)
                .getBytes(UTF_8);
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            socket.setSoTimeout(60_000);
            OutputStream out = socket.getOutputStream();
            out.write(request, 0, request.length - 1);
            // The sender's slowness, and not a wait for anything.
            TimeUnit.MILLISECONDS.sleep(lateBy.toMillis());
            out.write(request, request.length - 1, 1);
            return Integer.parseInt(new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8))
                    .readLine()
                    .substring(9, 12));
        }
    }
}
