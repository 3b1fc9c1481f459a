package no.hendelse.console.pages;

import static java.util.Objects.requireNonNull;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import java.util.stream.Stream;
import no.hendelse.bus.operations.OperatorLog;
import no.hendelse.bus.operations.Warnings;

/** The actions that the host's own {@link Warnings} offer. */
@RequestScoped
class RemedyProposals {
    @Inject
    HostWarnings warnings;

    @Inject
    OperatorLog log;

    Proposal remedy() {
        String id = Parameters.require("remedy");
        return warnings.linkedTo()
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
