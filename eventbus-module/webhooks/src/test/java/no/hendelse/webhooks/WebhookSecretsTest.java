package no.hendelse.webhooks;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.junit.jupiter.api.Test;

class WebhookSecretsTest {
    @Test
    void aSecretThatBothEnvironmentsHaveIsRefusedAndNotQuoted() {
        Map<String, String> settings = Map.of(
                "hendelse.live.acme.webhook.secret", "old, hush", "hendelse.sandbox.acme.webhook.secret", "hush");
        settings.forEach(System::setProperty);
        try {
            assertThatThrownBy(() -> WebhookSecrets.requireApart("acme"))
                    .hasMessageContaining("HENDELSE_SANDBOX_ACME_WEBHOOK_SECRET shares a secret")
                    .hasMessageNotContaining("hush");
        } finally {
            settings.keySet().forEach(System::clearProperty);
        }
    }
}
