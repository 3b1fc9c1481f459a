package no.hendelse.it.app;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.setDefaultAssertionTimeout;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.assertions.LocatorAssertions;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;

/** Tests in a real browser. Each begins at the login, with a {@link BrokenLedger}. */
abstract class ChromiumTestBase extends ApplicationTestBase {
    private static com.microsoft.playwright.Browser chromium;

    final List<String> complaints = new CopyOnWriteArrayList<>();
    Page page;

    /** Once for all classes. The browser and its driver end with this JVM. */
    @BeforeAll
    static void launch() {
        if (chromium != null) {
            return;
        }
        String file = System.getProperty("chromium");
        assumeTrue(file != null, "it needs a browser; name one with -Dchromium=FILE");
        Playwright playwright = Playwright.create(
                new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));
        chromium = playwright.chromium().launch(new BrowserType.LaunchOptions().setExecutablePath(Path.of(file)));
        setDefaultAssertionTimeout(30_000);
    }

    @BeforeEach
    void openTheLogin() throws SQLException {
        BrokenLedger.begin();
        page = newTab();
    }

    Page newTab() {
        Page tab = chromium.newContext(new com.microsoft.playwright.Browser.NewContextOptions()
                        .setIgnoreHTTPSErrors(true)
                        .setBaseURL(app.settings.url()))
                .newPage();
        tab.onPageError(complaints::add);
        tab.onConsoleMessage(message -> complaints.add(message.text()));
        tab.navigate("/platform/event-bus?env=sandbox");
        return tab;
    }

    @AfterEach
    void closeThePage() throws SQLException {
        chromium.contexts().forEach(context -> context.close());
        BrokenLedger.mend();
    }

    static void logInAsAdmin(Page tab) {
        tab.fill("[name=username]", "admin");
        tab.fill("[name=password]", app.settings.require("ADMIN_PASSWORD"));
        tab.press("[name=password]", "Enter");
        tab.waitForSelector("#verdict");
    }

    LocatorAssertions see(String selector) {
        return PlaywrightAssertions.assertThat(page.locator(selector).first());
    }
}
