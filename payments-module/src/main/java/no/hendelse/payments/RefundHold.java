package no.hendelse.payments;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.PermanentFailure;
import no.hendelse.platform.Restores;

/** Keeps a refund from being paid twice after a restore, which may have lost the record that the bank has paid it instead. */
@ApplicationScoped
class RefundHold {

    @Inject
    Restores restores;

    /** Makes a dead letter, which never runs by itself and can be discarded, of a job from before the restore, and of a refund that replaces an earlier one. */
    void check(Envelope job, boolean isCautious) {
        if (restores.uncomparedSince()
                .filter(since -> isCautious || job.createdAt().isBefore(since))
                .isPresent()) {
            throw new PermanentFailure(
                    "The database has been restored, and the bank may have paid this refund since the backup."
                            + " Compare the books with the bank, and then replay this, or discard it if the bank has paid");
        }
    }
}
