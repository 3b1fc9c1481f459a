package no.hendelse.notifications;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import jakarta.mail.Transport;
import jakarta.mail.internet.AddressException;
import jakarta.mail.internet.InternetAddress;
import jakarta.mail.internet.MimeMessage;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import no.hendelse.bus.Environment;
import no.hendelse.bus.support.Setting;
import no.hendelse.platform.PublicUrl;

/** An environment's SMTP server. Neither environment falls back on the other's. */
record MailServer(URI url, InternetAddress from) {
    private static final String TIMEOUT_MILLIS = "15000";

    static Optional<MailServer> of(Environment environment) {
        Setting setting = Setting.of(environment, "smtp.url");
        return setting.find().map(text -> {
            try {
                URI url = new URI(text);
                if (url.getHost() != null && String.valueOf(url.getScheme()).matches("(?i)smtps?")) {
                    return new MailServer(url, from(environment));
                }
            } catch (URISyntaxException e) {
                // Refused below, without the cause, which quotes the URL and any password in it.
            }
            throw setting.invalid(
                    "must be smtp://host:port or smtps://host:port, with user:password@ before the host if it needs a login");
        });
    }

    private static InternetAddress from(Environment environment) {
        Setting setting = Setting.of(environment, "mail.from");
        try {
            InternetAddress typed = new InternetAddress(
                    setting.find().orElse("no-reply@" + PublicUrl.of("/").getHost()), true);
            return new InternetAddress(typed.getAddress(), typed.getPersonal(), UTF_8.name());
        } catch (AddressException | IOException e) {
            throw setting.invalid("must be an address, such as Bookings <no-reply@example.com>");
        }
    }

    /** A server that can reach real people must not get sandbox's mail. Another login on the same host is the provider's own sandbox. */
    static void requireApart() {
        if (of(Environment.LIVE)
                .map(MailServer::account)
                .filter(live -> of(Environment.SANDBOX).map(MailServer::account).equals(Optional.of(live)))
                .isPresent()) {
            throw Setting.of(Environment.SANDBOX, "smtp.url")
                    .invalid("is live's mail server. Sandbox needs its own, or none");
        }
    }

    private String account() {
        return login(0) + "@" + url.getHost().toLowerCase(Locale.ROOT)
                + (url.getUserInfo() == null ? ":" + port() : "");
    }

    /** A message that keeps this id, however often it is sent. */
    MimeMessage message(String id) throws MessagingException {
        MimeMessage message = new MimeMessage(session()) {
            @Override
            protected void updateMessageID() throws MessagingException {
                setHeader(
                        "Message-ID",
                        "<" + id + from.getAddress().substring(from.getAddress().lastIndexOf('@')) + ">");
            }
        };
        message.setFrom(from);
        return message;
    }

    void send(MimeMessage message) throws MessagingException {
        if (url.getUserInfo() == null) {
            Transport.send(message);
        } else {
            Transport.send(message, login(0), login(1));
        }
    }

    private Session session() {
        Properties properties = new Properties();
        Map.of(
                        "host",
                        url.getHost(),
                        "port",
                        String.valueOf(port()),
                        "ssl.enable",
                        String.valueOf(isTls()),
                        "starttls.enable",
                        "true",
                        // A password never goes in the clear.
                        "starttls.required",
                        String.valueOf(url.getUserInfo() != null && !isTls()),
                        "ssl.checkserveridentity",
                        "true",
                        "connectiontimeout",
                        TIMEOUT_MILLIS,
                        "timeout",
                        TIMEOUT_MILLIS)
                .forEach((name, value) -> properties.put("mail.smtp." + name, value));
        return Session.getInstance(properties);
    }

    private boolean isTls() {
        return url.getScheme().equalsIgnoreCase("smtps");
    }

    private int port() {
        return url.getPort() > 0 ? url.getPort() : isTls() ? 465 : 25;
    }

    private String login(int part) {
        return (requireNonNullElse(url.getUserInfo(), "")
                        + (String.valueOf(url.getUserInfo()).contains(":") ? "" : ":"))
                .split(":", 2)[part];
    }
}
