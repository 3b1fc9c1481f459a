package no.hendelse.it.app;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The console in a real browser, with its scripts and its content security policy. */
class ChromiumIT extends ChromiumTestBase {
    /** As someone with no mouse does. */
    private void tabToAndEnter(String selector) {
        Locator target = page.locator(selector).first();
        target.waitFor();
        for (int presses = 0;
                !target.evaluate("element => element === document.activeElement")
                        .equals(true);
                presses++) {
            assertThat(presses).as("presses of Tab to reach %s", selector).isLessThan(100);
            page.keyboard().press("Tab");
        }
        page.keyboard().press("Enter");
    }

    @Test
    void anOperatorGoesByKeyboardFromABookingsIdToTheCauseAndReplaysItsGroup() throws SQLException {
        String id = BrokenLedger.paid("club-1");
        String other = BrokenLedger.paid("club-2");
        logInAsAdmin(page);
        see("#dead").hasText("2");

        page.waitForLoadState();
        page.keyboard().press("/");
        page.keyboard().type(id + "\n");
        see("#events .error").containsText("No room for club-1");
        tabToAndEnter("#events tr:has(.error) a");
        see(".delivery.dead pre.error").containsText("No room for club-1 in booking " + id);
        tabToAndEnter("text=All with this cause");
        see("#summary").hasText("2 dead letters, 1 cause");
        BrokenLedger.mend();
        tabToAndEnter(".group .replay");
        see("h1").hasText("Replay 2 dead letters?");
        page.getByLabel("Reason").pressSequentially("The ledger has room again\n");

        see("#outcome").containsText("Started a replay of 2 dead letters");
        see(".empty").containsText("No dead letters");
        awaitQuiet();
        assertThat(column("/api/ledger/entries", "bookingId")).containsExactlyInAnyOrder(id, other);
        assertThat(complaints).isEmpty();
    }

    @Test
    void theOverviewRefreshesItselfAndKeepsTheFocus() {
        logInAsAdmin(page);
        see("#verdict").hasText("All is well");
        page.focus(".totals a");

        BrokenLedger.paid("club-1");

        see("#dead").hasText("1");
        see(".totals a").isFocused();
    }

    @Test
    void everyPageRunsItsOwnScriptsAndNoOtherAndFitsAPhone() {
        BrokenLedger.paid("x".repeat(300));
        logInAsAdmin(page);
        page.setViewportSize(360, 700);
        List<String> addresses = new ArrayList<>(page.locator(".tabs a").all().stream()
                .map(link -> link.getAttribute("href"))
                .toList());
        addresses.add("/platform/event-bus/event?env=sandbox&id="
                + column("/api/bus/deliveries?state=dead", "eventId").get(0));
        addresses.add(address("catalog", "&topic=season.allocation.computed"));
        addresses.add(address("latency", "&subscriber=ledger"));
        addresses.add("/platform/event-bus/confirm?env=sandbox&do=discard&all=true");

        assertThat(addresses).hasSize(15).allSatisfy(address -> {
            assertThat(page.navigate(address).status()).as(address).isEqualTo(200);
            assertThat(page.locator("#problem").count()).as(address).isZero();
            assertThat(page.evaluate("document.documentElement.scrollWidth"))
                    .as(address)
                    .isEqualTo(360);
        });
        assertThat(complaints).isEmpty();

        page.evaluate(
                "document.body.insertAdjacentHTML('beforeend', '<img src=\"data:,\" onerror=\"window.ran = true\">')");
        page.waitForCondition(() -> !complaints.isEmpty());
        assertThat(page.evaluate("window.ran")).isNull();
    }

    @Test
    void aViewerSeesNoButtonAndCannotActWithAnOperatorsForm() {
        BrokenLedger.paid("club-1");
        Page operator = newTab();
        logInAsAdmin(operator);
        operator.navigate("/platform/event-bus/confirm?env=sandbox&do=discard&all=true");
        String discard = (String) operator.evaluate(
                "'env=sandbox&do=discard&all=true&' + new URLSearchParams(new FormData(document.forms.confirm))");
        app.openId.signsIn("viewer", "hendelse-viewer");
        page.click("#sso");
        see(".user").hasText("viewer");
        see(".role").hasText("viewer");

        page.navigate("/platform/event-bus/dead-letters?env=sandbox");
        see(".group").containsText("No room");
        assertThat(page.locator("a[href*=confirm], [name=pick], a[href*=tokens]")
                        .count())
                .isZero();
        // With the viewer's own token against forgery, so that only the role stands in the way.
        String token = page.context().cookies().stream()
                .filter(cookie -> cookie.name.equals("hendelse_csrf"))
                .findFirst()
                .orElseThrow()
                .value;
        Function<String, Object> post = path -> page.evaluate(
                "([path, form]) => fetch(path, {method: 'POST', body: new URLSearchParams(form)}).then(answer => answer.status)",
                List.of(
                        path,
                        discard.replaceFirst("hendelse_csrf=\\w+", "hendelse_csrf=" + token)
                                .replace("reason=", "reason=forged")));

        assertThat(Stream.of("confirm", "confirm.xhtml", "event", "tokens", "discard")
                        .map(name -> post.apply("/platform/event-bus/" + name)))
                .containsExactly(403, 403, 403, 403, 401);
        assertThat(column("/api/bus/deliveries?state=dead", "subscriber")).containsExactly("ledger");
    }

    @Test
    void onAPhoneTheCatalogsMapCanBeReadAndAViewerSeesTheRole() {
        page.setViewportSize(360, 700);
        app.openId.signsIn("kari", "hendelse-viewer");
        page.click("#sso");
        see("#verdict").isVisible();

        page.navigate(address("catalog", ""));

        assertThat(page.locator("header").innerText()).contains("viewer");
        assertThat(page.locator("main").innerText()).containsPattern("ledger feeds accounting");
        see(".diagram").isHidden();
    }
}
