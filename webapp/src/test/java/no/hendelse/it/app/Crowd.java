package no.hendelse.it.app;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Has many clients act at the same moment, each on a thread of its own. */
final class Crowd {
    interface Task {
        void run() throws Exception;
    }

    interface Step<M, R> {
        R take(M member) throws Exception;
    }

    interface Act<M> {
        void take(M member) throws Exception;
    }

    private Crowd() {}

    static <M> void each(List<M> members, Act<M> act) {
        results(members, member -> {
            act.take(member);
            return true;
        });
    }

    /** Returns when all have ended, and then throws the first failure, if any. */
    static <M, R> List<R> results(List<M> members, Step<M, R> step) {
        CyclicBarrier start = new CyclicBarrier(members.size());
        List<FutureTask<R>> tasks = members.stream()
                .<Callable<R>>map(member -> () -> {
                    start.await();
                    return step.take(member);
                })
                .map(FutureTask::new)
                .toList();
        tasks.forEach(task -> new Thread(task).start());
        List<R> results = new ArrayList<>();
        List<Exception> failures = new ArrayList<>();
        for (FutureTask<R> task : tasks) {
            try {
                results.add(task.get(5, TimeUnit.MINUTES));
            } catch (InterruptedException | ExecutionException | TimeoutException e) {
                failures.add(e);
            }
        }
        if (!failures.isEmpty()) {
            throw new AssertionError(
                    failures.size() + " of " + members.size() + " failed, the first with "
                            + failures.get(0).getMessage(),
                    failures.get(0));
        }
        return results;
    }
}
