package no.hendelse.notifications;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import jakarta.mail.MessagingException;
import jakarta.mail.internet.AddressException;
import jakarta.mail.internet.InternetAddress;
import java.net.URI;
import java.nio.file.Path;
import javax.net.ssl.SSLContext;
import no.hendelse.it.support.Certificate;
import no.hendelse.it.support.SmtpStandIn;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What reaches a mail server, which has a certificate that nobody trusts. */
class SendingTest {
    private static SSLContext tls;

    @BeforeAll
    static void makeCertificate(@TempDir Path folder) throws Exception {
        tls = Certificate.create(folder).context();
    }

    private static void send(String url, SmtpStandIn server, String recipient) throws MessagingException {
        new MailServer(URI.create(url + "127.0.0.1:" + server.port()), new InternetAddress("no-reply@example.com"))
                .send("1", recipient, "Hei", "Hei");
    }

    @Test
    void aRelayWithNoLoginGetsTheMailAndOneWithALoginDoesNot() throws Exception {
        try (SmtpStandIn server = new SmtpStandIn(tls, "8BITMIME")) {
            send("smtp://", server, "first@example.com");

            assertThatThrownBy(() -> send("smtp://user:hush@", server, "second@example.com"))
                    .hasStackTraceContaining("SSLHandshakeException");
            assertThat(server.recipients).containsExactly("first@example.com");
        }
    }

    @Test
    void everyLetterArrivesAtAServerThatTakesThem() throws Exception {
        try (SmtpStandIn server = new SmtpStandIn(tls, "SMTPUTF8")) {
            send("smtp://", server, "ašlak@Blåbær.example");

            assertThat(server.recipients).containsExactly("ašlak@xn--blbr-roah.example");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"ašlak@example.org", "a@faß.example", "a@example.org／x", "all:a@example.org;"})
    void anAddressThatWouldBecomeAnotherGetsNothing(String recipient) throws Exception {
        try (SmtpStandIn server = new SmtpStandIn(tls, "8BITMIME")) {
            assertThatThrownBy(() -> send("smtp://", server, recipient)).isInstanceOf(AddressException.class);

            assertThat(server.recipients).isEmpty();
        }
    }
}
