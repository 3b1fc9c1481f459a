package no.hendelse.payments;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import java.net.URI;
import no.hendelse.bus.BusStarting;
import no.hendelse.bus.Environment;
import no.hendelse.bus.support.Setting;
import no.hendelse.catalog.Provider;
import no.hendelse.platform.PublicUrl;

/** Each environment's Vipps settings. */
@ApplicationScoped
class VippsAccount {
    private static final String PRODUCTION = "https://api.vipps.no";
    private static final String TEST = "https://apitest.vipps.no";

    /** Vipps's keys do not show their mode, but its two hosts have separate ones. */
    void check(@Observes BusStarting start) {
        Environment environment = start.environment();
        if (base(environment).equalsIgnoreCase(environment == Environment.LIVE ? TEST : PRODUCTION)) {
            throw setting(environment, "api.base").invalid("is the host for the other environment's payments");
        }
        returnUrl(environment);
        Provider.vippsCurrency(environment);
    }

    static String base(Environment environment) {
        return setting(environment, "api.base")
                .findUrl()
                .map(URI::toString)
                .orElse(environment == Environment.LIVE ? PRODUCTION : TEST);
    }

    /** Vipps's test environment has no Report API. */
    static boolean hasReports(Environment environment) {
        return !base(environment).equalsIgnoreCase(TEST);
    }

    static URI returnUrl(Environment environment) {
        return setting(environment, "return.url").findUrl().orElseGet(() -> PublicUrl.of(ReturnPage.PATH));
    }

    /** A reference is unique only within a sales unit, and one webhook can serve several. */
    static boolean isOurs(String msn) {
        return setting(Environment.current(), "msn").find().filter(msn::equals).isPresent();
    }

    static Setting setting(Environment environment, String name) {
        return Setting.of(environment, "vipps." + name);
    }
}
