package no.hendelse.notifications;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.stream.Stream;
import no.hendelse.bus.Environment;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MailServerTest {
    private static final String LIVE = "hendelse.live.smtp.url";
    private static final String SANDBOX = "hendelse.sandbox.smtp.url";

    @AfterEach
    void clear() {
        Stream.of(LIVE, SANDBOX).forEach(System::clearProperty);
    }

    @Test
    void sandboxNeitherFallsBackOnLivesServerNorMayNameIt() {
        System.setProperty(LIVE, "smtps://mail.example.com");
        assertThat(MailServer.of(Environment.SANDBOX)).isEmpty();

        System.setProperty(SANDBOX, "SMTPS://Mail.Example.com:465");
        assertThatThrownBy(MailServer::requireApart)
                .hasMessageContaining("HENDELSE_SANDBOX_SMTP_URL is live's mail server");

        System.setProperty(LIVE, "smtps://user:a@mail.example.com");
        System.setProperty(SANDBOX, "smtp://user:a@mail.example.com:587");
        assertThatThrownBy(MailServer::requireApart).hasMessageContaining("is live's mail server");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "mail.example.com:25",
                "http://user:hush@mail.example.com",
                "smtp://user:hush hush@mail.example.com"
            })
    void aBadUrlIsNamedAndNotQuoted(String url) {
        System.setProperty(LIVE, url);

        assertThatThrownBy(() -> MailServer.of(Environment.LIVE))
                .hasMessageContaining("HENDELSE_LIVE_SMTP_URL must be")
                .hasMessageNotContaining("hush");
    }
}
