package no.hendelse.bus.operations;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import no.hendelse.bus.Environment;
import no.hendelse.bus.internal.store.Databases;
import no.hendelse.bus.spi.Sql;
import no.hendelse.bus.support.DataSources;
import no.hendelse.bus.text.Encryption;

/** API tokens for the host's login to accept. Each is good in one environment, whose database keeps only its hash. */
@ApplicationScoped
public class Tokens {
    private static final int LONGEST_NAME = 100;
    private static final Pattern SECRET = Pattern.compile("hnd_(live|sandbox)_[0-9a-f]{48}");

    /** With 192 random bits there is nothing to guess, so a plain hash is enough. */
    private static final String CREATE = """
            insert into eventbus.api_tokens (name, hash, rights, created_by)
            values (:name, sha256(:secret::bytea), :rights::text[], :operator)
            on conflict (lower(name)) where revoked_at is null do nothing""";

    private static final String FIND =
            "select * from eventbus.api_tokens where hash = sha256(:secret::bytea) and revoked_at is null";
    private static final String ALL = "select * from eventbus.api_tokens where revoked_at is null order by lower(name)";

    private static final String REVOKE = """
            update eventbus.api_tokens set revoked_at = statement_timestamp() where id::text = :id and revoked_at is null returning name""";

    @Inject
    Databases databases;

    @Inject
    OperatorLog log;

    /** What a token may do. */
    public enum Right {
        /** Look at the bus and its metrics, with personal data masked. */
        READ,
        /** Read, and do all that an operator can do through the API. */
        OPERATE,
        /** Publish events from outside. */
        PUBLISH,
        /** Use the host's own API. */
        APPLICATION;

        /** The name in the tables and on the page. */
        public String id() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public record Token(
            String id, String name, Environment environment, List<Right> rights, String createdBy, Instant createdAt) {}

    /** Refuses what {@link #create} would. */
    public void check(String name, Set<Right> rights) {
        if (rights.isEmpty()) {
            throw new InvalidRequest("A token needs at least one right");
        }
        if (name.length() > LONGEST_NAME) {
            throw new InvalidRequest("name is longer than the limit of " + LONGEST_NAME + " characters");
        }
        if (all().stream().anyMatch(token -> token.name().equalsIgnoreCase(name))) {
            throw taken(name);
        }
    }

    private static InvalidRequest taken(String name) {
        return new InvalidRequest("name '" + name + "' is taken. The operator log tells tokens apart by their names");
    }

    /** Returns the token's secret, which cannot be had again. */
    public String create(String name, Set<Right> rights, Operator operator) {
        check(name, rights);
        String secret =
                "hnd_" + Environment.current().id() + "_" + HexFormat.of().formatHex(Encryption.randomBytes(24));
        String[] ids = rights.stream().sorted().map(Right::id).toArray(String[]::new);
        return databases.call(database -> {
            if (database.sql(CREATE)
                            .with("name", name)
                            .with("secret", secret.getBytes(UTF_8))
                            .with("rights", ids)
                            .with("operator", operator.name())
                            .update()
                    == 0) {
                throw taken(name);
            }
            log(operator, name, "Created the token " + name + " with the rights " + String.join(", ", ids));
            return secret;
        });
    }

    /** Every node refuses the token from its next request on. */
    public void revoke(String id, Operator operator) {
        databases.call(database -> {
            String name = database.sql(REVOKE)
                    .with("id", id)
                    .first(row -> row.getString("name"))
                    .orElseThrow(() -> new InvalidRequest("That token has been revoked already"));
            log(operator, name, "Revoked the token " + name);
            return name;
        });
    }

    private void log(Operator operator, String token, String summary) {
        log.add(operator, OperatorLog.Action.TOKEN, summary, List.of(new OperatorLog.Subject("token", token)));
    }

    /** The tokens of the current environment that are not revoked. */
    public List<Token> all() {
        return databases.call(database -> database.sql(ALL).list(Tokens::read));
    }

    /** The environment that a token's secret names, if the secret has the form of one. It asks no database. */
    public static Optional<Environment> environmentOf(String secret) {
        Matcher ours = SECRET.matcher(secret);
        return (ours.matches() ? Environment.parse(ours.group(1)) : Optional.<Environment>empty())
                .filter(DataSources.environments()::contains);
    }

    /** Looks in the environment that the secret names, so the caller need not have entered an environment. */
    public Optional<Token> find(String secret) {
        return environmentOf(secret)
                .flatMap(environment -> environment.call(() -> databases.call(database -> database.sql(FIND)
                        .with("secret", secret.getBytes(UTF_8))
                        .first(Tokens::read))));
    }

    private static Token read(ResultSet row) throws SQLException {
        return new Token(
                row.getString("id"),
                row.getString("name"),
                Environment.current(),
                Sql.texts(row, "rights").stream()
                        .map(right -> Right.valueOf(right.toUpperCase(Locale.ROOT)))
                        .toList(),
                row.getString("created_by"),
                Sql.instant(row, "created_at"));
    }
}
