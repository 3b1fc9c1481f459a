package no.hendelse.it.redeploy;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Event;
import jakarta.inject.Inject;
import jakarta.security.enterprise.authentication.mechanism.http.BasicAuthenticationMechanismDefinition;
import jakarta.security.enterprise.credential.Credential;
import jakarta.security.enterprise.credential.UsernamePasswordCredential;
import jakarta.security.enterprise.identitystore.CredentialValidationResult;
import jakarta.security.enterprise.identitystore.IdentityStore;
import jakarta.transaction.Transactional;
import jakarta.ws.rs.ApplicationPath;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Application;
import java.util.Set;
import java.util.stream.Stream;
import no.hendelse.bus.DomainEvent;

/** An adopter's WAR: one database, and a login of its own, in which a user's name is the role. */
@ApplicationPath("/")
@BasicAuthenticationMechanismDefinition(realmName = "host")
public class Host extends Application {
    @ApplicationScoped
    public static class Users implements IdentityStore {
        @Override
        public CredentialValidationResult validate(Credential credential) {
            String name = ((UsernamePasswordCredential) credential).getCaller();
            return new CredentialValidationResult(name, Set.of(name));
        }
    }

    @Path("fire")
    @ApplicationScoped
    public static class Producer {
        @Inject
        Event<DomainEvent> events;

        @POST
        @Transactional
        public void fire() {
            Stream.of(new Billed.Overdue("a"), new Billed.Invoiced("a"), new Billed.Credited("a"))
                    .forEach(events::fire);
        }
    }
}
