package no.hendelse.bus.endpoints;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.InetAddress;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import no.hendelse.bus.support.Durations;
import no.hendelse.http.StandardSignature;
import org.apache.hc.client5.http.classic.methods.HttpPost;
import org.apache.hc.client5.http.config.ConnectionConfig;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.ManagedHttpClientConnectionFactory;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.apache.hc.client5.http.protocol.HttpClientContext;
import org.apache.hc.client5.http.utils.DateUtils;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.EndpointDetails;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpHost;
import org.apache.hc.core5.http.ParseException;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.http.impl.io.DefaultHttpResponseParserFactory;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.apache.hc.core5.http.message.LazyLaxLineParser;
import org.apache.hc.core5.http.message.StatusLine;
import org.apache.hc.core5.io.CloseMode;
import org.apache.hc.core5.util.CharArrayBuffer;
import org.jspecify.annotations.Nullable;

/** Makes one signed request. It connects to the address that was checked, follows no redirect, and bounds time and reply. */
final class Courier implements AutoCloseable {
    private static final int REPLY_BYTES = 1024;
    private static final Duration LONGEST_RETRY_AFTER = Duration.ofDays(1);

    private static final Http1Config HEAD_LIMITS = Http1Config.custom()
            .setMaxLineLength(16 * 1024)
            .setMaxHeaderCount(200)
            .build();

    /** The final status of this thread's request, as soon as it has been read. */
    private static final ThreadLocal<Integer> STATUS = new ThreadLocal<>();

    private final Reach reach;
    private final Duration timeout;
    private final ScheduledThreadPoolExecutor alarms;

    /** The JDK's own client cannot be told which address to connect to. */
    private final CloseableHttpClient http;

    /** With no status, the reply says why there was no answer. */
    record Answer(@Nullable Integer status, String reply, Optional<Duration> retryAfter, long millis) {}

    Courier(Reach reach, Duration timeout, ThreadFactory threads) {
        this.reach = reach;
        this.timeout = timeout;
        this.alarms = new ScheduledThreadPoolExecutor(1, threads);
        alarms.setRemoveOnCancelPolicy(true);
        this.http = HttpClients.custom()
                .setConnectionManager(PoolingHttpClientConnectionManagerBuilder.create()
                        .setConnectionFactory(ManagedHttpClientConnectionFactory.builder()
                                .http1Config(HEAD_LIMITS)
                                .responseParserFactory(
                                        new DefaultHttpResponseParserFactory(HEAD_LIMITS, new StatusNoting(), null))
                                .build())
                        .setDefaultConnectionConfig(ConnectionConfig.custom()
                                // Leaves time for a name's other addresses.
                                .setConnectTimeout(Math.max(2000, timeout.toMillis() / 3), TimeUnit.MILLISECONDS)
                                .setValidateAfterInactivity(2, TimeUnit.SECONDS)
                                .setTimeToLive(1, TimeUnit.MINUTES)
                                .build())
                        .setMaxConnTotal(256)
                        .setMaxConnPerRoute(256)
                        .build())
                .disableRedirectHandling()
                .disableAutomaticRetries()
                .disableCookieManagement()
                .disableContentCompression()
                .disableAuthCaching()
                .setUserAgent("Hendelse")
                .build();
    }

    Answer post(URI url, String id, String contentType, String text, List<String> secrets) {
        long began = System.nanoTime();
        byte[] body = text.getBytes(UTF_8);
        long now = Instant.now().getEpochSecond();
        HttpPost request = new HttpPost(url);
        request.setEntity(new ByteArrayEntity(body, ContentType.create(contentType)));
        request.setHeader("webhook-id", id);
        request.setHeader("webhook-timestamp", now);
        request.setHeader(
                "webhook-signature",
                secrets.stream()
                        .map(secret -> StandardSignature.of(secret, id, now, body))
                        .collect(Collectors.joining(" ")));
        // For the whole exchange, since an answer that trickles in would outlast any timeout on the socket.
        Future<?> alarm = alarms.schedule(request::cancel, timeout.toMillis(), TimeUnit.MILLISECONDS);
        try (ClassicHttpResponse response = open(url, request)) {
            return new Answer(
                    response.getCode(),
                    QueryMask.hide(url, redirection(response) + startOf(response, request)),
                    retryAfter(response),
                    millisSince(began));
        } catch (IOException | IllegalStateException e) {
            String why = alarm.isDone() || request.isCancelled()
                    ? "No answer within " + Durations.format(timeout)
                    : e.toString();
            // The status counts even if the headers after it cannot be read.
            return new Answer(STATUS.get(), STATUS.get() == null ? why : "", Optional.empty(), millisSince(began));
        } finally {
            STATUS.remove();
            alarm.cancel(false);
        }
    }

    /** Goes on to the name's next address if one takes no connection, and to another connection if a kept one has ended. */
    private ClassicHttpResponse open(URI url, HttpPost request) throws IOException {
        Deque<InetAddress> addresses = new ArrayDeque<>(reach.resolve(url));
        while (true) {
            HttpClientContext context = HttpClientContext.create();
            try {
                return http.executeOpen(
                        new HttpHost(
                                url.getScheme(),
                                addresses.getFirst(),
                                Reach.hostOf(url),
                                request.getAuthority().getPort()),
                        request,
                        context);
            } catch (IOException e) {
                EndpointDetails connection = context.getEndpointDetails();
                if (connection == null) {
                    addresses.removeFirst();
                }
                boolean worthAnother = connection == null ? !addresses.isEmpty() : connection.getResponseCount() > 0;
                if (!worthAnother || request.isCancelled() || STATUS.get() != null) {
                    throw e;
                }
            }
        }
    }

    private static final class StatusNoting extends LazyLaxLineParser {
        @Override
        public StatusLine parseStatusLine(CharArrayBuffer line) throws ParseException {
            StatusLine status = super.parseStatusLine(line);
            if (status.getStatusCode() >= 200) {
                STATUS.set(status.getStatusCode());
            }
            return status;
        }
    }

    /** Where a redirect points, which is often the URL that the endpoint should have. Its query may hold a secret. */
    private static String redirection(ClassicHttpResponse response) {
        Header location = response.getFirstHeader("Location");
        return response.getCode() / 100 != 3 || location == null
                ? ""
                : String.format("Location: %.500s\n", Endpoint.shown(location.getValue()));
    }

    /** The status counts even if the rest does not come. */
    private static String startOf(ClassicHttpResponse response, HttpPost request) {
        try {
            byte[] start = response.getEntity() == null
                    ? new byte[0]
                    : response.getEntity().getContent().readNBytes(REPLY_BYTES);
            if (start.length == REPLY_BYTES) {
                // Or closing the answer would read all of it.
                request.cancel();
                response.setEntity(null);
            }
            return new String(start, UTF_8);
        } catch (IOException e) {
            response.setEntity(null);
            return "";
        }
    }

    private static Optional<Duration> retryAfter(ClassicHttpResponse response) {
        return Optional.ofNullable(response.getFirstHeader("Retry-After"))
                .map(Header::getValue)
                .flatMap(value -> value.matches("\\d{1,12}")
                        ? Optional.of(Duration.ofSeconds(Long.parseLong(value)))
                        : Optional.ofNullable(DateUtils.parseStandardDate(value))
                                .map(time -> Duration.between(Instant.now(), time)))
                .map(wait -> Collections.min(List.of(wait, LONGEST_RETRY_AFTER)));
    }

    private static long millisSince(long began) {
        return Duration.ofNanos(System.nanoTime() - began).toMillis();
    }

    @Override
    public void close() {
        alarms.shutdownNow();
        http.close(CloseMode.IMMEDIATE);
    }
}
