package no.hendelse.it.app;

import java.sql.SQLException;
import no.hendelse.it.support.Browser;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** Tests that read the console's pages as the admin, with a {@link BrokenLedger}. */
abstract class ConsoleTestBase extends ApplicationTestBase {
    Browser browser;
    Situations situations;

    @BeforeEach
    void logIn() throws Exception {
        browser = admin();
        situations = new Situations(browser);
    }

    @AfterEach
    void tidyUp() throws SQLException {
        sandbox.post("/api/bus/subscribers/ledger/resume", "");
        situations.close();
    }

    Document open(String page, String query) {
        return browser.open(address(page, query));
    }

    /** Confirms the action that this query previews, and returns the page with its outcome. */
    Document act(String query) {
        return browser.confirm(open("confirm", query), "as agreed");
    }
}
