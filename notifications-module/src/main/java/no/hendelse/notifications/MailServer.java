package no.hendelse.notifications;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import jakarta.mail.Address;
import jakarta.mail.Message;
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
                    setting.find().orElse("no-reply@" + PublicUrl.of("/").getHost()), false);
            InternetAddress from = Addresses.parse(typed.getAddress());
            if (!Addresses.isAscii(from.getAddress())) {
                throw setting.invalid("must have only ASCII before its @, since not every server takes more");
            }
            from.setPersonal(typed.getPersonal(), UTF_8.name());
            return from;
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

    /**
     * Sends one mail, which keeps its id however often it is sent.
     *
     * @throws AddressException if the recipient cannot be reached through this server, with the reason
     */
    void send(String id, String recipient, String subject, String text) throws MessagingException {
        InternetAddress to = Addresses.parse(recipient);
        boolean utf8 = !Addresses.isAscii(to.getAddress());
        Session session = session(utf8);
        MimeMessage message = new MimeMessage(session);
        message.setFrom(from);
        message.setRecipient(Message.RecipientType.TO, to);
        message.setSubject(subject, UTF_8.name());
        message.setText(text, UTF_8.name());
        message.saveChanges();
        message.setHeader(
                "Message-ID",
                "<" + id + from.getAddress().substring(from.getAddress().lastIndexOf('@')) + ">");
        try (Transport transport = session.getTransport("smtp")) {
            transport.connect(url.getUserInfo() == null ? null : login(0), url.getUserInfo() == null ? null : login(1));
            if (utf8 && !takesUtf8(transport)) {
                throw new AddressException(
                        "it has letters beyond ASCII before its @, and the mail server does not offer SMTPUTF8");
            }
            transport.sendMessage(message, new Address[] {to});
        }
    }

    /** Jakarta Mail has no call for it, and would send such an address to any server. Its implementations have this one. */
    private static boolean takesUtf8(Transport transport) throws MessagingException {
        try {
            return (Boolean) transport
                    .getClass()
                    .getMethod("supportsExtension", String.class)
                    .invoke(transport, "SMTPUTF8");
        } catch (ReflectiveOperationException e) {
            throw new MessagingException("The mail library cannot say what the server offers", e);
        }
    }

    private Session session(boolean utf8) {
        Properties properties = new Properties();
        properties.put("mail.mime.allowutf8", String.valueOf(utf8));
        // With no login and no smtps, the mail would also go in the clear if the server offered no TLS, so a check
        // protects nothing.
        boolean checksCertificate = isTls() || url.getUserInfo() != null;
        if (!checksCertificate) {
            properties.put("mail.smtp.ssl.trust", "*");
        }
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
                        String.valueOf(checksCertificate),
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
