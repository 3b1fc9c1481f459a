package no.hendelse.bus.internal.bridge;

import java.util.Map;
import java.util.regex.Pattern;
import no.hendelse.bus.Environment;

/**
 * The {@code source} of our CloudEvents in one environment, and what it makes of others'.
 *
 * @param installations the ids of this environment's database, and of live's
 */
record Sources(Environment environment, Map<Environment, String> installations, boolean hasSandbox) {
    private static final Pattern ANY_SANDBOX = Pattern.compile("/hendelse/\\w+/sandbox");

    String own() {
        return of(environment);
    }

    private String of(Environment one) {
        return "/hendelse/" + installations.get(one) + "/" + one.id();
    }

    /** Another service's live says nothing, since a service with one database calls that live wherever it runs. */
    boolean isOfOtherEnvironment(String source) {
        return environment == Environment.LIVE
                ? hasSandbox && ANY_SANDBOX.matcher(source).matches()
                : source.equals(of(Environment.LIVE));
    }
}
