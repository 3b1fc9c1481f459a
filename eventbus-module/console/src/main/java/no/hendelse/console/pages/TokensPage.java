package no.hendelse.console.pages;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import no.hendelse.bus.operations.Tokens;
import no.hendelse.bus.support.Setting;
import no.hendelse.http.Input;
import no.hendelse.http.Problem;

/** The API tokens. A new one's secret is in the answer to its form, and nowhere else. */
@Named("hendelseTokens")
@RequestScoped
public class TokensPage extends ConsolePage<List<Tokens.Token>> {
    @Inject
    Tokens tokens;

    private String secret = "";

    /** A token is of no use unless the host's login accepts it. */
    static boolean isOffered() {
        return Setting.named("console.tokens")
                .find()
                .filter("true"::equalsIgnoreCase)
                .isPresent();
    }

    @Override
    List<Tokens.Token> load() {
        if (!isOffered()) {
            throw Problem.notFound("This application's login does not take the console's tokens.");
        }
        return tokens.all();
    }

    public void create() {
        act(() -> {
            Set<Tokens.Right> rights = Parameters.all("right").stream()
                    .map(right -> Input.choice("right", right, Tokens.Right.class))
                    .collect(Collectors.toSet());
            secret = tokens.create(Parameters.require("name"), rights, Parameters.operator());
            reload();
        });
    }

    public String getSecret() {
        return secret;
    }
}
