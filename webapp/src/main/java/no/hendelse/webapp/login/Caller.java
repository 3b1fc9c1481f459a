package no.hendelse.webapp.login;

import jakarta.servlet.http.HttpServletRequest;
import java.util.Collection;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import no.hendelse.bus.Environment;
import no.hendelse.bus.operations.Tokens;
import no.hendelse.cloudevents.PublishResource;
import no.hendelse.console.Roles;

/** Who a request comes from. A token also decides the environment, while a person picks it in the page's URL. */
public record Caller(String name, Set<String> roles, Optional<Environment> environment) {
    static Caller person(String name, boolean operator) {
        return new Caller(
                name, operator ? Set.of(Roles.VIEWER, Roles.OPERATOR) : Set.of(Roles.VIEWER), Optional.empty());
    }

    static Caller token(String name, Environment environment, Collection<Tokens.Right> rights) {
        Set<String> roles = rights.stream()
                .flatMap(right -> switch (right) {
                    case READ -> Stream.of(Roles.VIEWER);
                    case OPERATE -> Stream.of(Roles.VIEWER, Roles.OPERATOR);
                    case PUBLISH -> Stream.of(PublishResource.PUBLISHER);
                    case APPLICATION -> Stream.of("application");
                })
                .collect(Collectors.toSet());
        return new Caller(name, roles, Optional.of(environment));
    }

    /** That of a request to a protected address. */
    public static Caller of(HttpServletRequest request) {
        return find(request).orElseThrow();
    }

    /** Empty at an address that is open to all. */
    public static Optional<Caller> find(HttpServletRequest request) {
        return Optional.ofNullable((Caller) request.getAttribute(Caller.class.getName()));
    }

    void attachTo(HttpServletRequest request) {
        request.setAttribute(Caller.class.getName(), this);
    }
}
