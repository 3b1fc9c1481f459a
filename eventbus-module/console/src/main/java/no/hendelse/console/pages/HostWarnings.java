package no.hendelse.console.pages;

import static java.util.Objects.requireNonNull;

import jakarta.enterprise.context.RequestScoped;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import no.hendelse.bus.operations.OperatorLog;
import no.hendelse.bus.operations.WarningKinds;
import no.hendelse.bus.operations.Warnings;
import no.hendelse.bus.operations.Window;

/** The application's own warnings as the console shows them, and the remedies that they offer. */
@RequestScoped
class HostWarnings {
    private static final Logger LOG = Logger.getLogger(HostWarnings.class.getName());

    /** How many warnings of each kind the overview shows. */
    private static final int SHOWN = 5;

    @Inject
    Instance<Warnings> few;

    @Inject
    Instance<WarningKinds> many;

    @Inject
    Links links;

    @Inject
    Words words;

    @Inject
    OperatorLog log;

    /** The kinds with the fewest warnings come first, so that a common trouble does not push a rare one out of sight. */
    List<Troubles.Trouble> forOverview() {
        List<List<Troubles.Trouble>> groups = new ArrayList<>();
        few.forEach(host -> groups.add(guarded(() -> lines("", host.current()))));
        many.forEach(host -> host.kinds().forEach(kind -> groups.add(guarded(() -> firstOf(kind)))));
        return groups.stream()
                .sorted(Comparator.comparingInt(List::size))
                .flatMap(List::stream)
                .toList();
    }

    /** The warnings of any kind that a search finds. */
    List<Troubles.Trouble> about(String search) {
        WarningKinds.Part part = new WarningKinds.Part(search, 0, SHOWN);
        return many.stream()
                .flatMap(host -> host.kinds().stream())
                .flatMap(kind ->
                        guarded(() -> lines(kind.id(), kind.reader().apply(part).warnings())).stream())
                .toList();
    }

    private List<Troubles.Trouble> firstOf(WarningKinds.Kind kind) {
        WarningKinds.Found found = kind.reader().apply(new WarningKinds.Part(null, 0, SHOWN));
        List<Troubles.Trouble> lines = new ArrayList<>(lines(kind.id(), found.warnings()));
        long more = found.count() - lines.size();
        if (more > 0) {
            lines.add(new Troubles.Trouble(
                    "failing rest",
                    kind.title() + ": " + words.number(more) + " more.",
                    null,
                    links.to("warnings", "kind", kind.id()),
                    "See all " + words.number(found.count()),
                    List.of(),
                    more));
        }
        return lines;
    }

    /** A fault in the host's code must not take the overview with it. */
    private static List<Troubles.Trouble> guarded(Supplier<List<Troubles.Trouble>> reading) {
        try {
            return reading.get();
        } catch (RuntimeException e) {
            LOG.log(Level.WARNING, "A host's warnings could not be read", e);
            return List.of(new Troubles.Trouble(
                    "failing",
                    "Some of the application's own warnings could not be read. The log has the cause.",
                    null,
                    "",
                    ""));
        }
    }

    /** The kind is empty for warnings that have none. */
    List<Troubles.Trouble> lines(String kind, List<Warnings.Warning> warnings) {
        return warnings.stream()
                .map(warning -> new Troubles.Trouble(
                        "failing warning",
                        warning.text(),
                        warning.since(),
                        warning.search() == null ? "" : links.to("events", "q", warning.search()),
                        "See its events",
                        warning.remedies().stream()
                                .map(remedy -> new Troubles.Button(
                                        remedy.button(),
                                        links.confirm(
                                                "remedy",
                                                "remedy",
                                                remedy.id(),
                                                "kind",
                                                kind,
                                                "about",
                                                warning.search())))
                                .toList(),
                        1))
                .toList();
    }

    WarningKinds.Kind kind(String id) {
        return many.stream()
                .flatMap(host -> host.kinds().stream())
                .filter(kind -> kind.id().equals(id))
                .findFirst()
                .orElseThrow(Parameters::damaged);
    }

    /** The warnings that a remedy's link may be about. */
    private Stream<Warnings.Warning> linkedTo() {
        WarningKinds.Part part = new WarningKinds.Part(Parameters.find("about").orElse(null), 0, Window.MAX_LIMIT);
        return Parameters.find("kind")
                .map(id -> kind(id).reader().apply(part).warnings().stream())
                .orElseGet(() -> few.stream().flatMap(host -> host.current().stream()));
    }

    /** The preview of the remedy that the request's link names. */
    Proposal remedy() {
        String id = Parameters.require("remedy");
        return linkedTo()
                .flatMap(warning -> warning.remedies().stream()
                        .filter(remedy -> remedy.id().equals(id))
                        .map(remedy -> propose(warning, remedy)))
                .findFirst()
                .orElseThrow(() -> Proposal.nothingToDo(
                        "the warning is gone. Someone has dealt with it, or its cause has ended."));
    }

    private Proposal propose(Warnings.Warning warning, Warnings.Remedy remedy) {
        return new Proposal(remedy.button(), remedy.button() + "?")
                .says(warning.text())
                .says("This will " + remedy.what() + ".")
                .given(remedy.what())
                .irreversible()
                .asks(remedy.asks())
                .does(operator -> {
                    remedy.action().accept(requireNonNull(operator.reason()));
                    log.add(
                            operator,
                            OperatorLog.Action.REMEDY,
                            "Asked to " + remedy.what(),
                            Stream.ofNullable(warning.search())
                                    .map(search -> new OperatorLog.Subject("search", search))
                                    .toList());
                });
    }
}
