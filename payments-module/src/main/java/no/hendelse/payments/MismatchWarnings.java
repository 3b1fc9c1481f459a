package no.hendelse.payments;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import jakarta.transaction.Transactional;
import java.util.List;
import java.util.stream.Stream;
import no.hendelse.bus.operations.Warnings;

/** Tells operators of money that has arrived and pays for nothing. No delivery fails over it, so nothing else would. */
@ApplicationScoped
class MismatchWarnings implements Warnings {
    private static final int SHOWN = 5;

    @Inject
    EntityManager entities;

    @Override
    @Transactional
    public List<Warning> current() {
        List<Payment> mismatched = entities.createQuery(
                        "select p from Payment p where p.state = :state order by p.seq desc", Payment.class)
                .setParameter("state", Payment.State.MISMATCHED)
                .setMaxResults(SHOWN + 1)
                .getResultList();
        return Stream.concat(
                        mismatched.stream().limit(SHOWN).map(Payment::mismatch),
                        mismatched.stream()
                                .skip(SHOWN)
                                .map(more -> new Warning("Older payments are mismatched too.", null)))
                .toList();
    }
}
