alter table ledger.payouts
    add column state text not null default 'PREPARED' check (state in ('PREPARED', 'UNCOVERED', 'WITHDRAWN', 'COMPLETED')),
    add column withdrawn_because text;

update ledger.payouts set state = 'COMPLETED' where completed_at is not null;

alter table ledger.payouts
    add check ((state = 'COMPLETED') = (completed_at is not null)),
    add check ((state = 'WITHDRAWN') = (withdrawn_because is not null));

create index on ledger.payouts (tenant_id, seq) where state in ('PREPARED', 'UNCOVERED');

-- What is promised to a booker in refunds that have not gone through yet, by the payment's last payment.refund.reserved.
create table ledger.reservations (
    payment_id uuid primary key,
    booking_id uuid not null,
    amount     bigint not null check (amount >= 0),
    sequence   int not null
);
create index on ledger.reservations (booking_id) where amount > 0;

-- The tenants that the last close prepared no payout for, because the ledger had not handled all their events.
create table ledger.left_out (
    tenant_id text primary key,
    at        timestamptz not null default now()
);
