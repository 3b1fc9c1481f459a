package no.hendelse.console.pages;

import static java.util.Objects.requireNonNull;

import jakarta.faces.context.FacesContext;
import no.hendelse.bus.operations.InvalidRequest;
import no.hendelse.http.Input;
import no.hendelse.http.Problem;
import org.jspecify.annotations.Nullable;

/** The request's parameters. */
final class Parameters {
    private Parameters() {}

    static @Nullable String get(String name) {
        String typed = FacesContext.getCurrentInstance()
                .getExternalContext()
                .getRequestParameterMap()
                .get(name);
        try {
            return Input.optional(name, typed).orElse(null);
        } catch (Problem e) {
            throw new InvalidRequest(requireNonNull(e.getMessage()));
        }
    }
}
