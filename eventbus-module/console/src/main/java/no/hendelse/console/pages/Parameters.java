package no.hendelse.console.pages;

import jakarta.faces.context.ExternalContext;
import jakarta.faces.context.FacesContext;
import jakarta.servlet.http.HttpServletRequest;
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

    /** The page's name, which is empty for the overview. */
    static String page() {
        return request()
                .getRequestServletPath()
                .substring(PageMappings.OVERVIEW.length())
                .replaceAll("^/|\\.xhtml$", "");
    }

    static boolean isPosted() {
        return ((HttpServletRequest) request().getRequest()).getMethod().equals("POST");
    }

    static boolean isGiven(String name) {
        return request().getRequestParameterMap().containsKey(name);
    }

    static Problem damaged() {
        return Problem.badRequest("This link is incomplete or damaged.");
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
