package no.hendelse.it.app;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** What the console's script adds to an action, and what only a real browser does to one. */
class FormsInChromiumIT extends ChromiumTestBase {
    @AfterEach
    void tidyUp() {
        deleteEndpoints();
    }

    private void logInAgain() {
        page.fill("[name=username]", "admin");
        page.fill("[name=password]", app.settings.require("ADMIN_PASSWORD"));
        page.press("[name=password]", "Enter");
    }

    @Test
    void aRefusedDiscardIsStillRefusedInSandboxAfterAReloadAndADoubleClickDoesItOnce() {
        BrokenLedger.paid("club-1");
        logInAsAdmin(page);
        page.navigate(address("dead-letters", ""));
        page.click(".group .discard");
        page.click("#go");
        see("#refusal").containsText("A reason is needed");

        page.reload();

        see("#refusal").containsText("Nothing was done");
        see("#go").hasText("Discard 1 in sandbox");
        page.getByLabel("Reason").fill("Booked by hand");
        page.dblclick("#go");
        see("#outcome").containsText("Discarded 1 dead letter");
        assertThat(logged()).hasSize(1);
    }

    @Test
    void anEndpointsFormOutlastsTwoEndedLoginsAndItsUrlNeverStandsInAnAddress() {
        List<String> addresses = new ArrayList<>();
        page.onRequest(request -> addresses.add(request.url()));
        logInAsAdmin(page);
        page.navigate(address("endpoints", ""));
        page.getByLabel("URL").fill("https://example.com/hooks?key=hush");
        page.getByLabel("Topics").fill("resource.published");
        page.check("[name=personalData]");

        page.context().clearCookies();
        page.click("#preview");
        logInAgain();
        see("#refusal").containsText("Nothing was done");
        page.click("#preview");
        page.getByLabel("Reason").fill("For the portal");
        page.context().clearCookies();
        page.click("#go");
        logInAgain();
        see("#refusal").containsText("Nothing was done");
        page.click("#preview");
        see("#consequences").containsText("Personal data is sent unmasked");
        page.dblclick("#go");

        see("#secret").containsText("whsec_");
        page.reload();
        see("#endpoints").containsText("https://example.com/hooks?…");
        assertThat(column("/api/bus/log", "reason")).containsExactly("For the portal");
        assertThat(addresses).noneMatch(address -> address.contains("hush"));
    }

    @Test
    void aPreviewCannotBeConfirmedOnceItsFieldsHaveBeenChanged() {
        String id = sandbox.post(
                        "/api/bus/endpoints",
                        Map.of("url", "https://example.com/hooks", "topics", List.of("resource.published")))
                .text("id");
        logInAsAdmin(page);
        page.navigate(address("endpoint", "&id=" + id));
        page.click("#rotate");
        page.click("#preview");
        see("#consequences").containsText("for 1d");

        page.getByLabel("Overlap").fill("0s");

        see("#go").isDisabled();
        page.click("#preview");
        page.click("#go");
        see("#outcome").containsText("with an overlap of 0");
    }

    @Test
    void aLongErrorCanBeReadWholeByKeyboardAtEveryWidthAndStaysOpenThroughARefresh() {
        BrokenLedger.paid("club ".repeat(90) + "end");
        logInAsAdmin(page);
        String isWhole = "text => text.scrollHeight <= text.parentElement.clientHeight";

        for (int width : List.of(1280, 768, 360)) {
            page.setViewportSize(width, 900);
            page.navigate(address("dead-letters", ""));
            Locator text = page.locator("#letters summary span");
            assertThat(text.boundingBox().width).as("at %d px", width).isGreaterThan(250);
            assertThat(text.evaluate(isWhole)).isEqualTo(false);
            page.press("#letters summary", "Enter");
            assertThat(text.evaluate(isWhole)).isEqualTo(true);
        }
        BrokenLedger.paid("club-2");
        see("#summary").containsText("2 dead letters");
        see("#letters details[open] summary").isFocused();
    }

    @Test
    void aValueThatIsTooLongIsRefusedAndNeverCut() {
        logInAsAdmin(page);
        page.navigate(address("endpoints", ""));
        page.getByLabel("URL").focus();
        page.keyboard().insertText("https://example.com/" + "x".repeat(558));
        page.getByLabel("Topics").fill("resource.published");

        page.click("#preview");

        see("#problem").hasText("URL is longer than the limit of 500 characters.");
        assertThat(page.getByLabel("URL").inputValue()).hasSize(578);
        assertThat(page.locator("[maxlength]").count()).isZero();
    }

    @Test
    void backFromAPreviewKeepsTheFormAndBackFromANewEndpointIsAPageOfOurs() {
        Situations.book("club");
        logInAsAdmin(page);
        page.navigate(address("backfills", "&subscriber=ledger"));
        page.selectOption("[name=subscriber]", "audit");
        page.getByLabel("Tenant").fill("club");
        page.click("#preview");
        page.click("#back");
        see("[name=subscriber]").hasValue("audit");
        see("[name=tenantId]").hasValue("club");

        page.navigate(address("endpoints", ""));
        page.getByLabel("URL").fill("https://example.com/hooks");
        page.getByLabel("Topics").fill("resource.published");
        page.click("#preview");
        see("#go").isVisible();
        page.goBack();
        see("[name=url]").hasValue("https://example.com/hooks");
        page.click("#preview");
        page.click("#go");
        see("#secret").containsText("whsec_");
        page.goBack();

        see("#fields").isVisible();
        see("#refusal").isHidden();
        assertThat(column("/api/bus/endpoints", "id")).hasSize(1);
    }

    @Test
    void aWrongPasswordKeepsTheName() {
        page.fill("[name=username]", "Admin");
        page.fill("[name=password]", "wrong");

        page.press("[name=password]", "Enter");

        see("[role=alert]").containsText("wrong");
        see("[name=username]").hasValue("Admin");
        see("[name=password]").isFocused();
    }
}
