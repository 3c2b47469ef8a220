-- Format 1 of the ledger and the log tables. docs/log-tables.md describes them.
create table waybill.format (version int not null);
insert into waybill.format values (1);

create table waybill.runs (
  run text primary key, verb text not null, source text not null, target text not null,
  snapshot text not null, status text not null, message text not null default '',
  started_at timestamptz not null, finished_at timestamptz);

create table waybill.loads (
  table_schema text, table_name text, table_id oid, generation text not null,
  fenced boolean not null default false, origin text not null, source text not null,
  layout text not null, state text not null, staging text,
  primary key (table_schema, table_name));

create table waybill.chunks (
  generation text, table_schema text, table_name text, chunk int,
  relation text not null, split_column text not null, lower_bound text, upper_bound text,
  planned_bytes bigint not null, planned_rows bigint not null, landed boolean not null,
  rows bigint not null, rejected bigint not null, bytes bigint, landed_at timestamptz,
  primary key (generation, table_schema, table_name, chunk));

create table waybill.steps (
  id bigint generated always as identity primary key, generation text not null, phase text not null,
  table_schema text not null, table_name text not null, what text not null, sql text not null);

create table waybill.rejects (
  run text not null, generation text not null, table_schema text not null, table_name text not null,
  chunk int not null, key text not null, reason text not null, row_values json not null,
  row_bytes bytea not null);

create table waybill.results (
  run text, table_name text, target_table text not null, status text not null,
  copied bigint not null, kept bigint not null, rejected bigint not null, method text,
  all_source_rows bigint, source_rows bigint, target_rows bigint, matched bigint, changed bigint,
  only_source bigint, only_target bigint, duplicated bigint, tolerated bigint, in_flight bigint,
  source_digest text, target_digest text, millis bigint, key text[] not null,
  faults text[] not null, rules text[] not null, not_compared text[] not null,
  primary key (run, table_name));

create table waybill.differences (
  run text not null, table_name text not null, kind text not null, key json not null,
  column_name text, source_value text, target_value text);

create table waybill.checks (
  run text not null, table_name text not null, type text not null, column_name text not null,
  measure text not null, group_values text not null, source_value text, target_value text,
  difference numeric, percent numeric, threshold numeric, passed boolean not null);
