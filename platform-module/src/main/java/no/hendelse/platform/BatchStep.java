package no.hendelse.platform;

import jakarta.batch.api.AbstractBatchlet;
import jakarta.batch.runtime.BatchRuntime;
import jakarta.batch.runtime.context.JobContext;
import jakarta.inject.Inject;
import java.time.LocalDate;
import java.util.Properties;
import no.hendelse.bus.Environment;
import org.jspecify.annotations.Nullable;

/** A step of a job that {@link BatchJobs} has started. It leaves no data of its own in the job repository, which is in the live database. */
public abstract class BatchStep extends AbstractBatchlet {
    @Inject
    JobContext job;

    /** Runs in the job's environment, outside a transaction. */
    protected abstract void run(LocalDate day) throws InterruptedException;

    @Override
    public @Nullable String process() throws InterruptedException {
        Properties parameters = BatchRuntime.getJobOperator().getParameters(job.getExecutionId());
        try (Environment.Scope ignored =
                Environment.valueOf(parameters.getProperty("environment")).enter()) {
            run(LocalDate.parse(parameters.getProperty("day")));
        }
        return null;
    }
}
