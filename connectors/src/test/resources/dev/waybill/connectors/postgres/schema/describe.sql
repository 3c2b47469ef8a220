-- The schema named :schema, one line for each object, in the words of the server.
with space as (select oid from pg_namespace where nspname = :schema),
class as (select * from pg_class where relnamespace in (table space))
select concat_ws(' ', 'relation', oid::regclass, relkind, relpersistence, reloptions, relreplident,
  relrowsecurity, reltablespace, pg_get_partkeydef(oid), pg_get_expr(relpartbound, oid),
  (select reloptions from pg_class where oid = c.reltoastrelid),
  array(select inhparent::regclass from pg_inherits where inhrelid = oid order by inhseqno),
  obj_description(oid, 'pg_class'))
from class c
union all
select concat_ws(' ', 'column', attrelid::regclass,
  row_number() over (partition by attrelid order by attnum), attname,
  format_type(atttypid, atttypmod), (select collname from pg_collation where oid = attcollation),
  attnotnull, attidentity, attgenerated, attstorage, attstattarget, attoptions,
  to_jsonb(a) ->> 'attcompression', attinhcount, pg_get_expr(adbin, adrelid),
  col_description(attrelid, attnum))
from pg_attribute a left join pg_attrdef on adrelid = attrelid and adnum = attnum
where attrelid in (select oid from class) and attnum > 0 and not attisdropped
union all
select concat_ws(' ', pg_get_indexdef(indexrelid), indisvalid, indimmediate, indisclustered,
  indisreplident)
from pg_index where indexrelid in (select oid from class)
union all
select concat_ws(' ', 'constraint', conrelid::regclass, conname, pg_get_constraintdef(oid),
  convalidated, coninhcount, conparentid <> 0, obj_description(oid, 'pg_constraint'))
from pg_constraint where connamespace in (table space)
union all
select concat_ws(' ', 'sequence', seqrelid::regclass, seqtypid::regtype, seqstart, seqincrement,
  seqmin, seqmax, seqcache, seqcycle,
  (select pg_describe_object(refclassid, refobjid, refobjsubid) from pg_depend
   where classid = 'pg_class'::regclass and objid = seqrelid and refobjsubid > 0))
from pg_sequence where seqrelid in (select oid from class)
union all
select concat_ws(' ', 'type', oid::regtype, typtype, format_type(typbasetype, typtypmod),
  typnotnull, pg_get_expr(typdefaultbin, 0), obj_description(oid, 'pg_type'),
  (select collname from pg_collation where oid = typcollation),
  array(select enumlabel from pg_enum where enumtypid = t.oid order by enumsortorder),
  (select (rngsubtype::regtype, rngsubdiff) from pg_range where rngtypid = t.oid))
from pg_type t where typnamespace in (table space)
union all
select concat_ws(' ', pg_get_triggerdef(oid), tgenabled)
from pg_trigger where not tgisinternal and tgrelid in (select oid from class)
