package no.hendelse.platform;

import jakarta.batch.operations.JobOperator;
import jakarta.batch.operations.NoSuchJobException;
import jakarta.batch.runtime.BatchRuntime;
import jakarta.batch.runtime.BatchStatus;
import jakarta.batch.runtime.JobExecution;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.UUID;
import no.hendelse.bus.Delivery;
import no.hendelse.bus.Environment;
import no.hendelse.bus.Throttled;

/** Starts a Jakarta Batch job and waits for it. So the bus's retries restart a job that fails, and its dead letters tell of one that keeps failing. */
public final class BatchJobs {
    private static final Set<BatchStatus> RUNNING =
            Set.of(BatchStatus.STARTING, BatchStatus.STARTED, BatchStatus.STOPPING);
    private static final Duration POLL = Duration.ofMillis(50);
    private static final int RECENT = 50;

    /**
     * Marks the executions that this deployment has started. Only its own server marks an execution as failed after a crash, and
     * that server may never return. So another node's execution is not waited for, and a job must allow a second beside it.
     */
    private static final String STARTER = UUID.randomUUID().toString();

    private BatchJobs() {}

    /**
     * Runs the job for one day in the current environment. Call it from an external handler.
     *
     * @param patience how long one attempt waits, which must be less than the handler's timeout. The job then goes on, and a
     *     free attempt waits again. So the timeout can be short, and with it the wait for a node that has crashed
     */
    public static void run(String job, LocalDate day, Delivery delivery, Duration patience)
            throws InterruptedException {
        Instant deadline = Instant.now().plus(patience);
        JobOperator batch = BatchRuntime.getJobOperator();
        Properties parameters = new Properties();
        parameters.putAll(Map.of(
                "environment",
                Environment.current().name(),
                "day",
                day.toString(),
                "delivery",
                delivery.id(),
                "starter",
                STARTER));
        long execution = earlier(batch, job, delivery)
                .filter(last -> !RUNNING.contains(last.getBatchStatus())
                        || STARTER.equals(last.getJobParameters().getProperty("starter")))
                .map(last -> last.getBatchStatus() == BatchStatus.FAILED || last.getBatchStatus() == BatchStatus.STOPPED
                        ? batch.restart(last.getExecutionId(), parameters)
                        : last.getExecutionId())
                .orElseGet(() -> batch.start(job, parameters));
        // Jakarta Batch has no way to be told.
        while (RUNNING.contains(batch.getJobExecution(execution).getBatchStatus())) {
            if (Instant.now().isAfter(deadline)) {
                throw new Throttled(POLL, "The batch execution " + execution + " is still running");
            }
            Thread.sleep(POLL.toMillis());
        }
        BatchStatus status = batch.getJobExecution(execution).getBatchStatus();
        if (status != BatchStatus.COMPLETED) {
            throw new IllegalStateException(
                    "The batch execution " + execution + " ended as " + status + ". The server's log has the cause");
        }
    }

    private static Optional<JobExecution> earlier(JobOperator batch, String job, Delivery delivery) {
        try {
            return batch.getJobInstances(job, 0, RECENT).stream()
                    .flatMap(instance -> batch.getJobExecutions(instance).stream())
                    .filter(execution ->
                            delivery.id().equals(execution.getJobParameters().getProperty("delivery")))
                    .max(Comparator.comparingLong(JobExecution::getExecutionId));
        } catch (NoSuchJobException neverRun) {
            return Optional.empty();
        }
    }
}
