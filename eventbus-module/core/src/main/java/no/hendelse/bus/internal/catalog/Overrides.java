package no.hendelse.bus.internal.catalog;

import java.util.List;
import java.util.Set;
import java.util.logging.Logger;
import java.util.stream.Collectors;
import java.util.stream.StreamSupport;
import no.hendelse.bus.support.Setting;
import org.eclipse.microprofile.config.ConfigProvider;

/** The settings that take the place of a subscriber's attributes, such as {@code HENDELSE_SUBSCRIBER_MAIL_CONCURRENCY}. */
final class Overrides {
    private static final Logger LOG = Logger.getLogger(Overrides.class.getName());
    private static final String PREFIX = "HENDELSE_SUBSCRIBER_";
    private static final List<String> ATTRIBUTES = List.of("concurrency", "retries", "timeout", "rate");

    private Overrides() {}

    static SubscriberModel apply(SubscriberModel declared) {
        String name = declared.name();
        int concurrency = setting(name, "concurrency")
                .find(text -> SubscriberReader.concurrency(text, declared.order()))
                .orElse(declared.concurrency());
        StartLimits limits = setting(name, "rate")
                .find(text -> StartLimits.parse(
                        text.equalsIgnoreCase("none") ? "" : text,
                        declared.limits().breaker()))
                .orElse(declared.limits());
        return new SubscriberModel(
                name,
                declared.countedAs(),
                declared.kind(),
                declared.order(),
                concurrency,
                declared.batch(),
                setting(name, "retries").find(RetrySchedule::parse).or(declared::retries),
                setting(name, "timeout").find(SubscriberReader::timeout).orElse(declared.timeout()),
                limits,
                declared.handlers());
    }

    /** Only a warning, since two builds share their settings during a rolling deployment. */
    static void warnOfUnknown(List<String> subscribers) {
        Set<String> known = subscribers.stream()
                .flatMap(name -> ATTRIBUTES.stream()
                        .map(attribute -> setting(name, attribute).variable()))
                .collect(Collectors.toSet());
        StreamSupport.stream(ConfigProvider.getConfig().getPropertyNames().spliterator(), false)
                .map(property -> new Setting(property).variable())
                .filter(variable -> variable.startsWith(PREFIX) && !known.contains(variable))
                .distinct()
                .forEach(variable ->
                        LOG.warning(variable + " has no effect. Such a setting names one of the subscribers "
                                + subscribers + ", and then one of " + ATTRIBUTES));
    }

    private static Setting setting(String subscriber, String attribute) {
        return Setting.named("subscriber." + subscriber + "." + attribute);
    }
}
