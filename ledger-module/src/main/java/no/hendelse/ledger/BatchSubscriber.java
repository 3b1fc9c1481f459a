package no.hendelse.ledger;

import jakarta.batch.operations.JobOperator;
import jakarta.batch.operations.NoSuchJobException;
import jakarta.batch.runtime.BatchRuntime;
import jakarta.batch.runtime.BatchStatus;
import jakarta.batch.runtime.JobExecution;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import no.hendelse.bus.Delivery;
import no.hendelse.bus.Environment;
import no.hendelse.bus.Handles;
import no.hendelse.bus.Subscriber;

/** Starts the batch and waits for it, so that the bus's retries restart one that fails, and its dead letters tell of one that keeps failing. */
@Subscriber(value = "batch", timeout = "2m")
class BatchSubscriber {
    private static final String JOB = "close-day";
    private static final Set<BatchStatus> RUNNING =
            Set.of(BatchStatus.STARTING, BatchStatus.STARTED, BatchStatus.STOPPING);
    private static final Duration POLL = Duration.ofMillis(50);
    private static final int RECENT = 50;

    /** Only its own server marks an execution as failed after a crash, and that one may never return. A second beside it does no harm. */
    private static final Duration PRESUMED_DEAD = Duration.ofMinutes(30);

    @Handles(external = true, ifDiscarded = CloseDay.IF_DISCARDED)
    void on(CloseDay request, Delivery delivery) throws InterruptedException {
        JobOperator batch = BatchRuntime.getJobOperator();
        Properties parameters = new Properties();
        parameters.putAll(Map.of(
                "environment",
                Environment.current().name(),
                "day",
                request.day().toString(),
                "delivery",
                delivery.id()));
        long execution = earlier(batch, delivery)
                .filter(last -> !RUNNING.contains(last.getBatchStatus())
                        || last.getCreateTime().toInstant().plus(PRESUMED_DEAD).isAfter(Instant.now()))
                .map(last -> last.getBatchStatus() == BatchStatus.FAILED || last.getBatchStatus() == BatchStatus.STOPPED
                        ? batch.restart(last.getExecutionId(), parameters)
                        : last.getExecutionId())
                .orElseGet(() -> batch.start(JOB, parameters));
        // Jakarta Batch has no way to be told.
        while (RUNNING.contains(batch.getJobExecution(execution).getBatchStatus())) {
            Thread.sleep(POLL.toMillis());
        }
        BatchStatus status = batch.getJobExecution(execution).getBatchStatus();
        if (status != BatchStatus.COMPLETED) {
            throw new IllegalStateException(
                    "The batch execution " + execution + " ended as " + status + ". The server's log has the cause");
        }
    }

    private static Optional<JobExecution> earlier(JobOperator batch, Delivery delivery) {
        try {
            return batch.getJobInstances(JOB, 0, RECENT).stream()
                    .flatMap(instance -> batch.getJobExecutions(instance).stream())
                    .filter(execution ->
                            delivery.id().equals(execution.getJobParameters().getProperty("delivery")))
                    .max(Comparator.comparingLong(JobExecution::getExecutionId));
        } catch (NoSuchJobException neverRun) {
            return Optional.empty();
        }
    }
}
