package no.hendelse.bench.bus;

import jakarta.annotation.Resource;
import jakarta.enterprise.concurrent.ManagedThreadFactory;
import jakarta.enterprise.context.control.RequestContextController;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Inject;
import jakarta.servlet.ServletException;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import javax.sql.DataSource;
import no.hendelse.bench.Contestant;
import no.hendelse.bench.Effects;
import no.hendelse.bench.OutsideProducer;
import no.hendelse.bench.Records;
import no.hendelse.bench.Rows;
import no.hendelse.bench.Workload;
import no.hendelse.bus.Environment;

/** Makes a run for {@code POST /run/ENVIRONMENT/VARIANT/...}. */
@WebServlet("/run/*")
public class RunServlet extends HttpServlet {
    private static final long serialVersionUID = 1L;
    private static final int NO_BUS_THREADS = 12;

    @Inject
    transient Orders orders;

    @Inject
    transient NoBus noBus;

    @Inject
    transient Instance<RequestContextController> requests;

    @Resource(lookup = "java:comp/DefaultManagedThreadFactory")
    transient ManagedThreadFactory threads;

    @Override
    protected void doPost(HttpServletRequest request, HttpServletResponse response) throws ServletException {
        String[] path = request.getPathInfo().split("/", 4);
        Environment environment = Environment.parse(path[1]).orElseThrow();
        ExecutorService queue = Executors.newFixedThreadPool(NO_BUS_THREADS, threads);
        Contestant hendelse = order -> {
            try (Environment.Scope ignored = environment.enter()) {
                if (path[2].equals("no-bus")) {
                    noBus.place(order);
                    Workload.SUBSCRIBERS.forEach(
                            name -> queue.execute(() -> environment.run(() -> noBus.handle(name, order))));
                } else {
                    orders.place(path[2], order);
                }
            }
        };
        DataSource database = environment.call(Inserting::database);
        try (Effects effects = path[2].equals("exported") ? new Records(threads) : new Rows(database);
                OutsideProducer outside = path[2].equals("imported") ? new OutsideProducer() : null) {
            response.getWriter()
                    .print(Workload.run(
                            path[3], outside == null ? hendelse : outside, database, effects, this::inRequest));
        } catch (Exception e) {
            throw new ServletException(e);
        } finally {
            queue.shutdown();
        }
    }

    /** An application's producers run in a request. On a thread with none, CDI would begin and end a request for each event. */
    private Thread inRequest(Runnable producer) {
        return threads.newThread(() -> {
            RequestContextController request = requests.get();
            request.activate();
            try {
                producer.run();
            } finally {
                request.deactivate();
            }
        });
    }
}
