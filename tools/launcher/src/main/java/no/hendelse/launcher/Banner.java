package no.hendelse.launcher;

/** What the launcher prints when all is ready. */
final class Banner {
    private Banner() {}

    static String of(Settings settings, Home home, boolean demo) {
        return """

                Hendelse is ready.%s

                  Console        %s/platform/event-bus?env=sandbox
                  Login          %s
                  Sandbox token  %s
                  Live token     %s
                  Logs           %s

                Try it:
                  curl %s/api/bus/topics -H "Authorization: Bearer %s"

                Ctrl-C stops it.""".formatted(
                        demo
                                ? " The demo books and pays in sandbox, and retries after "
                                        + settings.require("SANDBOX_RETRY_SCHEDULE") + "."
                                : "",
                        settings.url(),
                        settings.find("ADMIN_PASSWORD").isPresent()
                                ? "admin / " + settings.shown("ADMIN_PASSWORD")
                                : "single sign-on",
                        settings.shown("SANDBOX_TOKEN"),
                        settings.shown("LIVE_TOKEN"),
                        home.file("logs"),
                        settings.url(),
                        settings.shown("SANDBOX_TOKEN"));
    }
}
