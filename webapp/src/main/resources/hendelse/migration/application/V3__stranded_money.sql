-- Discards used to leave their payments as they were. This finds what they stranded, and has each such payment reviewed.

create temporary table unsettled on commit drop as
select topic, key, refs from eventbus.outbox_events
where seq in (select seq from eventbus.unrelayed where due_at is null
              union
              select event_seq from eventbus.outbox_deliveries where settled_at is null and subscriber in ('payments', 'stripe', 'vipps'));

create temporary table stranded (payment_id uuid) on commit drop;

with ended as (
    update payments.refunds r set state = 'FAILED', failure = 'discarded', failed_at = now(), owed = amount
    where state = 'REQUESTED' and r.id::text not in (select unnest(refs) from unsettled where topic like '%.refund.create')
    returning payment_id
)
insert into stranded select * from ended;

-- A refund that no job of ours asked for may have been made in the dashboard instead, or be the rise in Vipps's total for one that was sent.
update payments.refunds r
set owed = case when state = 'SENT' then amount else owed end,
    spare = case when state in ('PENDING', 'SUCCEEDED') and r.id::text not in (
                     select unnest(refs) from eventbus.outbox_events where topic in ('stripe.refund.create', 'vipps.refund.create'))
                 then amount else spare end
where payment_id in (select payment_id from stranded);

insert into stranded
select id from payments.payments
where state in ('CREATED', 'AUTHORIZED')
  and booking_id::text not in (select key from unsettled where topic ~ '^(stripe|vipps)\.' and key is not null);

-- The review ends those of these that do not hold.
insert into payments.concerns
select payment_id, 'OWED', max(failed_at) from payments.refunds where state = 'FAILED' group by 1
union all
select payment_id, 'SLOW_REFUND', min(created_at) from payments.refunds where state in ('REQUESTED', 'PENDING') group by 1
union all
select payment_id, 'DISPUTED', min(created_at) from payments.disputes where state in ('INQUIRY', 'OPEN') group by 1
union all
select id, 'NOT_THE_PRICE', created_at from payments.payments where state in ('MISMATCHED', 'UNCLAIMED')
union all
select id, 'REFUSED', case when refused_at > now() - interval '7 days' and attempt = (select max(attempt) from payments.payments where booking_id = p.booking_id)
                           then refused_at else '9999-01-01T00:00:00Z' end
from payments.payments p where refused_at is not null;

with reviewed as (
    select 'evt_' || (select environment from eventbus.installation) || '_' || replace(gen_random_uuid()::text, '-', '') as event_id, p.*
    from payments.payments p
    where id in (select payment_id from stranded union select payment_id from payments.concerns where since <= now())
), stored as (
    insert into eventbus.outbox_events (id, correlation_id, is_job, topic, version, key, tenant_id, refs, payload)
    select event_id, event_id, true, 'payment.review', 1, booking_id, tenant_id, array[id::text],
           json_build_object('bookingId', booking_id, 'tenantId', tenant_id, 'paymentId', id, 'stranded', id in (select payment_id from stranded))
    from reviewed order by seq
    returning *
)
insert into eventbus.unrelayed (seq, topic, key, tenant_id, is_job, since) select seq, topic, key, tenant_id, true, created_at from stored;

-- An approved booking whose request for a payment was discarded can get a new payment.
update booking.bookings b set payment_state = 'FAILED', payment_ended = true
where state = 'APPROVED' and season_id is null and payment_state in ('NONE', 'AWAITING')
  and not exists (select from payments.payments where booking_id = b.id and attempt = b.payment_attempt)
  and id::text not in (select key from unsettled where key is not null);

update booking.bookings b set charged_back_at = lost.at
from (select p.booking_id, max(d.created_at) as at from payments.disputes d join payments.payments p on p.id = d.payment_id
      where d.state in ('LOST', 'WON') and d.returned < d.amount and p.state = 'CAPTURED' group by 1) lost
where lost.booking_id = b.id;

-- The discarded events about money that no backfill has handed over since.
insert into platform.discarded_events
select d.subscriber, e.id, e.topic, e.key, e.tenant_id, max(d.settled_at)
from eventbus.outbox_deliveries d join eventbus.outbox_events e on e.seq = d.event_seq
where d.state = 'discarded'
  and (d.subscriber = 'ledger'
       or d.subscriber = 'accounting' and e.topic not like 'cron.%'
       or d.subscriber = 'bookings' and e.topic like 'payment.%' and e.topic <> 'payment.intent.created'
       or d.subscriber = 'payments' and e.topic = 'booking.cancelled')
  and not exists (select from eventbus.outbox_deliveries again
                  where again.event_seq = d.event_seq and again.subscriber = d.subscriber and again.state <> 'discarded')
group by 1, 2, 3, 4, 5;
