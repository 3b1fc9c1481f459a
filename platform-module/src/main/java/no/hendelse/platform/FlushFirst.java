package no.hendelse.platform;

import jakarta.annotation.Priority;
import jakarta.annotation.Resource;
import jakarta.interceptor.AroundInvoke;
import jakarta.interceptor.Interceptor;
import jakarta.interceptor.InvocationContext;
import jakarta.persistence.EntityManager;
import jakarta.transaction.Status;
import jakarta.transaction.TransactionSynchronizationRegistry;
import jakarta.transaction.Transactional;
import org.jspecify.annotations.Nullable;

/** Flushes as the outermost transactional method returns. The server would log a flush that fails in the commit, unmasked and at length. */
@Transactional
@Interceptor
@Priority(Interceptor.Priority.APPLICATION)
class FlushFirst {
    @Resource
    TransactionSynchronizationRegistry registry;

    @AroundInvoke
    @Nullable
    Object flushAfter(InvocationContext call) throws Exception {
        if (registry.getResource(FlushFirst.class) != null) {
            return call.proceed();
        }
        registry.putResource(FlushFirst.class, true);
        Object result = call.proceed();
        if (registry.getTransactionStatus() == Status.STATUS_ACTIVE
                && registry.getResource(EntityManager.class) instanceof EntityManager used) {
            used.flush();
        }
        return result;
    }
}
