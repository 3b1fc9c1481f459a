package no.hendelse.console.pages;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import no.hendelse.bus.bridge.status.BridgeStatus;
import no.hendelse.bus.endpoints.Endpoints;
import no.hendelse.bus.internal.admin.Nodes;
import no.hendelse.bus.operations.Counts;
import no.hendelse.bus.operations.SubscriberStatus;
import org.jspecify.annotations.Nullable;

/** What an operator should know of, the worst first. None means that all is well. */
@RequestScoped
public class Troubles {
    /** Well past the timer's tick, and any handler that is merely busy. */
    private static final Duration LATE = Duration.ofSeconds(30);

    /** Nothing tells the bus that missed messages have been sent again, so the line ends by itself, after a weekend's time. */
    private static final Duration GAP_SHOWN = Duration.ofDays(3);

    @Inject
    Links links;

    @Inject
    Words words;

    @Inject
    HostWarnings hosts;

    /**
     * One line of the overview.
     *
     * @param kind {@code dead} for what needs someone, {@code failing} for what may pass
     * @param since null if nobody knows
     * @param href where to go on, or empty
     * @param count how many things it stands for
     */
    public record Trouble(
            String kind,
            String text,
            @Nullable Instant since,
            String href,
            String linkText,
            List<Button> remedies,
            long count) {
        Trouble(String kind, String text, @Nullable Instant since, String href, String linkText) {
            this(kind, text, since, href, linkText, List.of(), 1);
        }
    }

    /** The way to a remedy's preview. */
    public record Button(String text, String href) {}

    List<Trouble> of(
            List<SubscriberStatus> subscribers,
            List<OverviewPage.Way> bridges,
            List<Nodes.Node> nodes,
            Optional<Instant> unrelayedSince) {
        List<Trouble> found = new ArrayList<>();
        List<Nodes.Node> cutOff =
                nodes.stream().filter(node -> !node.brokerUp()).toList();
        cutOff.stream()
                .map(Nodes.Node::brokerChangedAt)
                .min(Comparator.naturalOrder())
                .ifPresent(since -> found.add(new Trouble(
                        "dead",
                        "The broker is away or full for "
                                + words.list(
                                        cutOff.stream().map(Nodes.Node::name).toList())
                                + ". Events are still delivered, but retries and other nodes' work can come five seconds late.",
                        since,
                        "",
                        "")));
        unrelayedSince
                .filter(Troubles::isLate)
                .ifPresent(since -> found.add(
                        new Trouble("failing", "The relay is " + words.age(since) + " behind.", since, "", "")));
        bridges.stream().filter(way -> way.direction().troubled()).map(this::of).forEach(found::add);
        bridges.stream().filter(way -> !way.out()).forEach(way -> {
            gap(way.bridge()).ifPresent(found::add);
            pausedImport(way).ifPresent(found::add);
        });
        found.addAll(hosts.forOverview());
        subscribers.stream()
                .sorted(Comparator.comparing(SubscriberStatus::counts, Counts.TROUBLE_FIRST))
                .forEach(subscriber -> {
                    stoppage(subscriber).ifPresent(found::add);
                    found.addAll(failures(subscriber.name(), subscriber.counts()));
                });
        found.sort(Comparator.comparing(trouble -> !trouble.kind().startsWith("dead")));
        return found;
    }

    private Trouble of(OverviewPage.Way way) {
        BridgeStatus.Direction direction = way.direction();
        String meanwhile = !way.out()
                ? "Messages wait at the broker."
                : direction.state().equals("away") ? "Events wait, and use no attempt." : "Its deliveries fail.";
        return new Trouble(
                "dead",
                "The bridge " + way.bridge().name() + " cannot " + direction.name() + ". "
                        + requireNonNullElse(direction.lastError(), "").replaceFirst("\\.?$", ". ") + meanwhile,
                direction.since(),
                "",
                "");
    }

    private Optional<Trouble> gap(BridgeStatus bridge) {
        BridgeStatus.Received received = requireNonNull(bridge.received());
        return Optional.ofNullable(received.missedAt())
                .filter(found -> found.plus(GAP_SHOWN).isAfter(Instant.now()))
                .map(found -> new Trouble(
                        "dead",
                        "The broker of the bridge " + bridge.name() + " has removed "
                                + words.count(received.missed(), "message", "messages")
                                + " in all before the bridge had read them, the last " + words.age(found)
                                + " ago. Ask the producer to send them again, and have the broker keep messages longer.",
                        null,
                        "",
                        ""));
    }

    private Optional<Trouble> pausedImport(OverviewPage.Way way) {
        BridgeStatus.Direction direction = way.direction();
        Long lag = direction.lag();
        return !direction.state().equals("paused")
                ? Optional.empty()
                : Optional.of(new Trouble(
                        "failing",
                        "The bridge " + way.bridge().name() + " is paused, so it imports nothing from "
                                + direction.destination() + ". "
                                + (lag == null ? "Messages wait" : words.count(lag, "message waits", "messages wait"))
                                + " at the broker, whose retention still runs.",
                        direction.since(),
                        links.subscriber(way.bridge().subscriber()),
                        "Subscribers"));
    }

    private List<Trouble> failures(String name, Counts counts) {
        List<Trouble> found = new ArrayList<>();
        if (counts.dead() > counts.queued()) {
            found.add(new Trouble(
                    "dead",
                    name + " has " + words.count(counts.dead() - counts.queued(), "dead letter", "dead letters")
                            + (counts.queued() == 0
                                    ? "."
                                    : ", and " + words.number(counts.queued()) + " more queued in a replay."),
                    counts.oldestDeadAt(),
                    links.to("dead-letters", "subscriber", name),
                    "See why"));
        }
        if (counts.failing() > 0) {
            found.add(new Trouble(
                    "failing",
                    name + " has " + words.count(counts.failing(), "failing delivery", "failing deliveries")
                            + ", which will be tried again.",
                    counts.oldestFailingAt(),
                    links.to("deliveries", "state", "failing", "subscriber", name),
                    "See why"));
        }
        return found;
    }

    private Optional<Trouble> stoppage(SubscriberStatus subscriber) {
        String name = subscriber.name();
        String waiting = words.count(
                subscriber.counts().unsettled() - subscriber.counts().dead(), "delivery waits", "deliveries wait");
        if (subscriber.removed() || !subscriber.unhandledTopics().isEmpty()) {
            return Optional.of(new Trouble(
                    "dead abandoned",
                    "No running node " + (subscriber.removed() ? "has the subscriber " : "handles all the topics of ")
                            + name + ", so its deliveries on " + words.list(subscriber.unhandledTopics())
                            + " are kept and not handled.",
                    subscriber.unhandledSince(),
                    links.to("subscribers"),
                    "Deploy it again or retire it"));
        }
        if (subscriber.pausedBecause() != null) {
            return Optional.of(new Trouble(
                    "dead",
                    name + " is disabled, because " + subscriber.pausedBecause() + ", and " + waiting + ".",
                    subscriber.pausedAt(),
                    links.to("endpoint", "id", name),
                    "See its requests"));
        }
        if (subscriber.paused()) {
            return Optional.of(new Trouble(
                    "failing",
                    name + " is paused, and " + waiting + ".",
                    subscriber.pausedAt(),
                    links.to("subscribers"),
                    "Subscribers"));
        }
        if (subscriber.breakerOpenedAt() != null) {
            return Optional.of(new Trouble(
                    "dead",
                    "The breaker of " + name + " is open, and " + waiting
                            + ". It tries one at least every minute, and goes on when that succeeds.",
                    subscriber.breakerOpenedAt(),
                    links.to(
                            "deliveries",
                            "subscriber",
                            name,
                            "state",
                            subscriber.counts().failing() > 0 ? "failing" : "dead"),
                    "See why"));
        }
        if (subscriber.throttledUntil() != null && subscriber.counts().pending() > 0) {
            boolean endpoint = Endpoints.isEndpoint(name);
            return Optional.of(new Trouble(
                    "failing",
                    name + (endpoint ? " has asked for no requests until " : " is throttled until ")
                            + words.time(subscriber.throttledUntil()) + ", and " + waiting + ".",
                    null,
                    endpoint ? links.to("endpoint", "id", name) : links.to("subscribers"),
                    endpoint ? "See its requests" : "Subscribers"));
        }
        return Optional.ofNullable(subscriber.counts().oldestPendingAt())
                .filter(Troubles::isLate)
                .map(since -> new Trouble(
                        "failing",
                        name + " is " + words.age(since) + " behind, and " + waiting + ".",
                        since,
                        links.to("deliveries", "state", "pending", "subscriber", name),
                        "See what it is on"));
    }

    private static boolean isLate(Instant since) {
        return since.plus(LATE).isBefore(Instant.now());
    }
}
