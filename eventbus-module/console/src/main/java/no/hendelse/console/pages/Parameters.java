package no.hendelse.console.pages;

import jakarta.faces.context.ExternalContext;
import jakarta.faces.context.FacesContext;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import no.hendelse.bus.operations.Operator;
import no.hendelse.bus.operations.Window;
import no.hendelse.console.Filters;
import no.hendelse.http.Input;
import no.hendelse.http.Problem;

/** The request's parameters. */
final class Parameters {
    private Parameters() {}

    static ExternalContext request() {
        return FacesContext.getCurrentInstance().getExternalContext();
    }

    static Optional<String> find(String name) {
        return Input.optional(name, request().getRequestParameterMap().get(name));
    }

    static String require(String name) {
        return find(name).orElseThrow(() -> Problem.badRequest(name + " is missing"));
    }

    static List<String> all(String name) {
        return Stream.of(request().getRequestParameterValuesMap().getOrDefault(name, new String[0]))
                .map(value -> Input.text(name, value))
                .toList();
    }

    static Filters filters() {
        return new Filters(Parameters::find);
    }

    static Window newestFirst(int size) {
        return new Window(size, find("cursor").orElse(null), true);
    }

    static Operator operator() {
        return new Operator(
                request().getUserPrincipal().getName(), find("reason").orElse(null));
    }
}
