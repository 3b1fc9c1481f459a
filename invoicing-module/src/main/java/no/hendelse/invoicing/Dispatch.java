package no.hendelse.invoicing;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import jakarta.transaction.Transactional;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import no.hendelse.bus.BusStarting;
import no.hendelse.bus.Completion;
import no.hendelse.bus.Discarded;
import no.hendelse.bus.Environment;
import no.hendelse.bus.EventBus;
import no.hendelse.bus.EventTopic;
import no.hendelse.bus.Handles;
import no.hendelse.bus.Job;
import no.hendelse.bus.Key;
import no.hendelse.bus.Reference;
import no.hendelse.bus.Subscriber;
import no.hendelse.bus.Tenant;
import no.hendelse.http.Problem;

/** Hands documents to the access point, and follows each until the access point has said how it went. */
@Subscriber(value = Dispatch.NAME, concurrency = 4, timeout = "150s", breaker = 5)
class Dispatch {
    static final String NAME = "peppol";

    /** The waits before each question to the access point. The last one repeats. */
    private static final List<Duration> WAITS = List.of(
            Duration.ZERO, Duration.ofMinutes(1), Duration.ofMinutes(5), Duration.ofMinutes(30), Duration.ofHours(6));

    /**
     * Its key is the invoice's for a credit note too, so that a credit note does not overtake its invoice.
     *
     * @param submission from 1. A document that has failed is sent again under the next
     * @param round 0 to hand the document over, and then rising with each question about it
     */
    @EventTopic(
            name = "invoicing.send",
            producer = "invoicing",
            description = "A job that hands a document to the Peppol access point, or asks how it went")
    record Send(
            @Key UUID invoiceId,
            @Tenant String tenantId,
            @Reference UUID documentId,
            int submission,
            int round) implements Job {
        /** What the access point knows the submission by. The first has the document's own id. */
        UUID submissionId() {
            return submission == 1
                    ? documentId
                    : UUID.nameUUIDFromBytes((documentId + ":" + submission).getBytes(UTF_8));
        }

        Send next() {
            return new Send(invoiceId, tenantId, documentId, submission, round + 1);
        }
    }

    @Inject
    Invoices invoices;

    @Inject
    Archive archive;

    @Inject
    EventBus bus;

    void check(@Observes BusStarting start) {
        AccessPoint.requireApart();
    }

    void queueIfPossible(Invoice document) {
        if (AccessPoint.of(Environment.current()).isPresent()) {
            queue(document);
        }
    }

    /** For a document that has waited for download, or has failed. */
    @Transactional
    Invoice.View send(UUID id) {
        Invoice document = invoices.lock(id);
        if (AccessPoint.of(Environment.current()).isEmpty()) {
            throw Problem.conflict("No access point is set in "
                    + Environment.current().id() + ", so the document can only be downloaded");
        }
        queue(document);
        return document.view();
    }

    private void queue(Invoice document) {
        bus.enqueue(new Send(
                document.invoiceId(),
                document.tenantId(),
                document.id(),
                document.transport().queue(),
                0));
    }

    @Handles(external = true, ifDiscarded = "A document that has not been handed over shows on the overview as failed.")
    Completion on(Send job) throws IOException, InterruptedException {
        Invoice document = invoices.read(job.documentId(), found -> found);
        if (!document.transport().follows(job.submission())) {
            return () -> {};
        }
        AccessPoint accessPoint = AccessPoint.of(Environment.current())
                .orElseThrow(() -> new IllegalStateException("No access point is set any more"));
        Optional<AccessPoint.Report> known = accessPoint.report(job.submissionId());
        if (known.isEmpty() && job.round() > 0) {
            if (document.transport().state() == Transport.State.DELIVERED) {
                // The access point has given its receipt, and may clear out what it is done with.
                return () -> {};
            }
            throw new IOException(
                    "The access point has taken the submission " + job.submissionId() + ", and no longer knows it");
        }
        AccessPoint.Report report = known.isPresent()
                ? known.get()
                : accessPoint.submit(
                        job.submissionId(),
                        document.seller().organisationNumber(),
                        document.buyer().organisationNumber(),
                        archive.xml(document.id()));
        return () -> record(job, report);
    }

    /** Few access points send a verdict after their receipt, so a delivered document is asked about only until the last wait. */
    private void record(Send job, AccessPoint.Report report) {
        Transport transport = invoices.lock(job.documentId()).transport();
        if (!transport.follows(job.submission())) {
            return;
        }
        transport.become(report.state(), report.error());
        int last = WAITS.size() - 1;
        if (report.isFinal() || (report.state() == Transport.State.DELIVERED && job.round() >= last)) {
            return;
        }
        Duration wait = WAITS.get(Math.min(job.round(), last));
        if (wait.isZero()) {
            bus.enqueue(job.next());
        } else {
            bus.enqueue(job.next(), Instant.now().plus(wait));
        }
    }

    /** A document that was handed over stays so, and the overview tells of it once that has lasted too long. */
    void discarded(@Observes Discarded discarded) {
        if (discarded.event() instanceof Send job && job.round() == 0) {
            record(
                    job,
                    new AccessPoint.Report(
                            Transport.State.FAILED,
                            "Its hand-over was discarded. The access point may have it as " + job.submissionId(),
                            true));
        }
    }
}
