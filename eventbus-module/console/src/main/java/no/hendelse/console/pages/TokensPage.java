package no.hendelse.console.pages;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.List;
import no.hendelse.bus.operations.Tokens;
import no.hendelse.bus.support.Setting;
import no.hendelse.http.Problem;

/** The API tokens. */
@Named("hendelseTokens")
@RequestScoped
public class TokensPage extends ConsolePage<List<Tokens.Token>> {
    @Inject
    Tokens tokens;

    /** A token is of no use unless the host's login accepts it. */
    static boolean isOffered() {
        return Setting.named("console.tokens")
                .find()
                .filter("true"::equalsIgnoreCase)
                .isPresent();
    }

    static void requireOffered() {
        if (!isOffered()) {
            throw Problem.notFound("This application's login does not take the console's tokens.");
        }
    }

    @Override
    List<Tokens.Token> load() {
        requireOffered();
        return tokens.all();
    }
}
