package no.hendelse.bus.internal.bridge;

import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import no.hendelse.bus.Environment;
import no.hendelse.bus.bridge.CloudEvent;

/**
 * The {@code source} of our CloudEvents in one environment, and what it makes of others'.
 *
 * @param installations the ids of this environment's database, and of live's
 */
record Sources(Environment environment, Map<Environment, String> installations, boolean hasSandbox) {
    private static final int LONGEST_PATH = 32;
    private static final Pattern ANY_SANDBOX = Pattern.compile("/hendelse/\\w+/sandbox");

    private static final Pattern ANY_HENDELSE = Pattern.compile("/hendelse/\\w{1,40}/(live|sandbox)");

    /** The installations that a message has passed through, with its sender last. Another kind of source may be personal, and is left out. */
    static List<String> pathOf(CloudEvent event) {
        return Stream.concat(Stream.of(event.attribute("via").split(" ")), Stream.of(event.attribute("source")))
                .filter(ANY_HENDELSE.asMatchPredicate())
                .distinct()
                .limit(LONGEST_PATH)
                .toList();
    }

    /** Whether the event has been here before. One that has passed so many installations goes round some other ring. */
    boolean isRing(List<String> path) {
        return path.contains(own()) || path.size() >= LONGEST_PATH;
    }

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
