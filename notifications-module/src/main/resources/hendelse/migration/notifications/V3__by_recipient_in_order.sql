-- A page of one recipient's notifications then reads only that page.
drop index notifications.notifications_lower_idx;
create index on notifications.notifications (lower(recipient), seq);
