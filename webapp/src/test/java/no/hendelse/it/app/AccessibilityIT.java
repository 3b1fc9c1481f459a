package no.hendelse.it.app;

import static org.assertj.core.api.Assertions.assertThat;

import com.deque.html.axecore.playwright.AxeBuilder;
import com.deque.html.axecore.results.AxeResults;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.ColorScheme;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import no.hendelse.launcher.demo.BankFiles;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** axe-core on every page, with trouble to show, in both colour schemes and on a phone. */
@EnabledIfSystemProperty(named = "soak", matches = "true", disabledReason = "it is slow; run it with -Dsoak=true")
class AccessibilityIT extends ChromiumTestBase {
    private final List<String> findings = new ArrayList<>();

    @Test
    void axeFindsNothingSerious() throws Exception {
        check("the login");
        BrokenLedger.mend();
        try (Situations situations = new Situations(admin())) {
            List<String> addresses = new ArrayList<>();
            situations.previews().values().forEach(preview -> addresses.add(preview.location()));
            sandbox.post("/api/invoicing/bank-files", Invoicing.file(new BankFiles.Payment("12345674", 100)));
            Map<String, String> queries = Map.of(
                    "event",
                    "&id=" + column("/api/bus/deliveries?state=dead", "eventId").get(0),
                    "endpoint",
                    "&id=" + column("/api/bus/endpoints", "id").get(0),
                    "latency",
                    "&subscriber=audit",
                    "warnings",
                    "&kind=bank-payments");
            Readings.pages().forEach(name -> addresses.add(address(name, queries.getOrDefault(name, ""))));
            addresses.addAll(List.of(
                    address("catalog", "&topic=booking.created"),
                    address("deliveries", "&state=failing"),
                    address("nowhere", "")));
            logInAsAdmin(page);
            for (String address : addresses) {
                page.navigate(address);
                check(address);
            }
        }

        assertThat(findings).isEmpty();
    }

    private void check(String where) {
        Map.of(1280, ColorScheme.LIGHT, 360, ColorScheme.DARK).forEach((width, scheme) -> {
            page.setViewportSize(width, 900);
            page.emulateMedia(new Page.EmulateMediaOptions().setColorScheme(scheme));
            AxeResults results = new AxeBuilder(page).setLegacyMode(true).analyze();
            assertThat(results.getPasses()).as(where).isNotEmpty();
            results.getViolations().stream()
                    .filter(rule -> rule.getImpact().matches("serious|critical"))
                    .forEach(rule -> findings.add("%n%s at %d px: %s in %.200s"
                            .formatted(
                                    where,
                                    width,
                                    rule.getId(),
                                    rule.getNodes().get(0).getHtml())));
        });
    }
}
