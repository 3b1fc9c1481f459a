package com.example;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.container.ContainerRequestFilter;
import jakarta.ws.rs.ext.Provider;

/** Takes the caller from headers. A real shop would take the user and the tenant from its login. */
@Provider
@ApplicationScoped
public class CallerFilter implements ContainerRequestFilter {
    @Inject
    CurrentCaller current;

    @Override
    public void filter(ContainerRequestContext request) {
        current.set(new Caller(
                request.getHeaderString("X-User"),
                request.getHeaderString("X-Tenant"),
                request.getHeaderString("X-Request-Id")));
    }
}
