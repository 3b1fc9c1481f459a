package no.hendelse.console.pages;

import static java.util.Objects.requireNonNull;

import jakarta.enterprise.context.RequestScoped;
import jakarta.faces.context.FacesContext;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import jakarta.servlet.http.HttpServletResponse;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import no.hendelse.http.Forms;

/** Says what an action would do, takes the operator's reason, and does it. Every change to the bus goes through this page. */
@Named("hendelseConfirm")
@RequestScoped
public class ConfirmPage extends ConsolePage<Proposal> {
    @Inject
    Proposals proposals;

    @Inject
    Links links;

    @Override
    Proposal load() {
        return proposals.named(Parameters.require("do"));
    }

    /** Those of the URL, with what the preview has fixed put over them. */
    public List<Links.Parameter> getFields() {
        Map<String, String> pinned = requireNonNull(getView()).pinned();
        return Stream.concat(
                        links.getParameters().stream().filter(field -> !pinned.containsKey(field.name())),
                        pinned.entrySet().stream().map(field -> new Links.Parameter(field.getKey(), field.getValue())))
                .toList();
    }

    public void confirm() {
        act(() -> {
            requireNonNull(getView()).action().accept(Parameters.operator());
            // A redirect, so that reloading the page does not act again.
            Forms.redirect((HttpServletResponse) Parameters.request().getResponse(), links.back() + "&done=true");
            FacesContext.getCurrentInstance().responseComplete();
        });
    }
}
