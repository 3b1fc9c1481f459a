package no.hendelse.notifications;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import no.hendelse.bus.Personal;
import no.hendelse.bus.operations.PersonalEvents;
import no.hendelse.platform.Listings;
import no.hendelse.platform.PersonalData;

/** The rows stay without their person, so that an event which comes again finds them. */
@ApplicationScoped
class NotificationsData implements PersonalData {
    @Inject
    EntityManager entities;

    @Inject
    Listings listings;

    @Override
    public String name() {
        return "notifications";
    }

    @Override
    public Subject identify(String email) {
        List<Contact.View> contacts = contacts(email);
        return new Subject(
                email,
                contacts.stream()
                        .map(Contact.View::id)
                        .filter(id -> id.startsWith(Contact.USER))
                        .map(id -> new PersonalEvents.Key(Subject.USER, id.substring(Contact.USER.length())))
                        .collect(Collectors.toSet()),
                contacts.stream()
                        .flatMap(contact -> Stream.ofNullable(contact.name()))
                        .collect(Collectors.toSet()));
    }

    @Override
    public Object export(Subject subject) {
        return Map.of(
                "contacts",
                contacts(subject.email()),
                "sent",
                listings.all(Notification.class, "lower(recipient) = lower(?1)", subject.email(), Notification::view));
    }

    @Override
    public void erase(Subject subject) {
        Stream.of(
                        "update Notification n set n.recipient = :erased, n.body = :erased where lower(n.recipient) = lower(:email)",
                        "update Booker b set b.email = :erased where lower(b.email) = lower(:email)",
                        "update Contact c set c.email = :erased, c.name = null where lower(c.email) = lower(:email)")
                .forEach(update -> entities.createQuery(update)
                        .setParameter("erased", Personal.ERASED)
                        .setParameter("email", subject.email())
                        .executeUpdate());
    }

    private List<Contact.View> contacts(String email) {
        return entities
                .createQuery("select c from Contact c where lower(c.email) = lower(:email)", Contact.class)
                .setParameter("email", email)
                .getResultList()
                .stream()
                .map(Contact::view)
                .toList();
    }
}
