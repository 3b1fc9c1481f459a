package no.hendelse.console.pages;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import java.util.Set;
import java.util.stream.Collectors;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.internal.admin.Events;
import no.hendelse.bus.operations.Tokens;
import no.hendelse.http.Input;

/** The actions that give or take access: to the API, and to an event's personal data. */
@RequestScoped
class AccessProposals {
    @Inject
    Tokens tokens;

    @Inject
    Events events;

    @Inject
    Words words;

    Proposal token() {
        TokensPage.requireOffered();
        String name = Parameters.require("name");
        Set<Tokens.Right> rights = Parameters.all("right").stream()
                .map(right -> Input.choice("right", right, Tokens.Right.class))
                .collect(Collectors.toSet());
        tokens.check(name, rights);
        return new Proposal("Create token", "Create the token " + name + "?")
                .says("Whoever has it gets these rights until it is revoked: "
                        + words.list(
                                rights.stream().sorted().map(Tokens.Right::id).toList()) + ".")
                .shows(operator -> tokens.create(name, rights, operator));
    }

    Proposal revoke() {
        String id = Parameters.require("token");
        Tokens.Token token = tokens.all().stream()
                .filter(known -> known.id().equals(id))
                .findFirst()
                .orElseThrow(() -> Proposal.nothingToDo("it has been revoked already."));
        return new Proposal("Revoke", "Revoke the token " + token.name() + "?")
                .says("Every node refuses it from its next request on.")
                .does(operator -> tokens.revoke(id, operator));
    }

    Proposal reveal() {
        Envelope event = EventPage.find(events, null).envelope();
        return new Proposal("Reveal", "Reveal the personal data in this " + event.topic() + "?")
                .says("The payload and any context of " + event.id()
                        + " are shown once, and the operator log says that you saw them.")
                .says("Fields that are named as passwords or secrets stay hidden.")
                .needsReason()
                .shows(operator ->
                        EventPage.find(events, operator).withoutSecrets().toString());
    }
}
