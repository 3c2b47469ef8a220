-- 2 M rows of the types that have no fast path: jsonb, arrays, an enum, a range, inet and interval.
create type level as enum ('debug', 'info', 'warning', 'error');
create table events (
  id uuid primary key, level level not null, origin inet, took interval, during tstzrange,
  tags text[], payload jsonb);
insert into events
select md5(g::text)::uuid, (enum_range(null::level))[1 + g % 4], inet '10.0.0.0' + g % 65536,
       g % 9973 * interval '1 ms',
       tstzrange(timestamptz '2024-01-01 00:00+00' + g * interval '1 s', null),
       array['t' || g % 7, 'u' || g % 101],
       jsonb_build_object('n', g, 'path', '/item/' || g % 5003, 'ok', g % 11 <> 0)
from generate_series(1, 2000000) g;
vacuum (freeze, analyze) events;
