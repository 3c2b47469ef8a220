package dev.waybill.pipeline.engines.oracle.standin;

import dev.waybill.connectors.TableName;
import dev.waybill.pipeline.engines.oracle.standin.Heap.Attribute;
import dev.waybill.pipeline.engines.oracle.standin.Heap.Constraint;
import dev.waybill.pipeline.engines.oracle.standin.Type.Sort;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/**
 * The dictionary as one user sees it. Every column here is in Oracle's Database Reference. A column
 * is text, unless it is marked # for a number, @ for a date, ~ for a LONG or ^ for a ROWID.
 */
final class Views {
  private static final Map<Character, Type> MARKS =
      Map.of(
          '#',
          Type.NUMBER,
          '@',
          Type.of(Sort.DATE),
          '~',
          Type.of(Sort.LONG),
          '^',
          Type.of(Sort.ROWID));

  private final Instance server;
  private final Session session;
  private final Account user;
  private final List<Object[]> rows = new ArrayList<>();

  Views(Call call) {
    server = call.server();
    session = call.session();
    user = session.user;
  }

  Source source(String view, String alias) {
    Source source = new Source(alias);
    for (String column : fill(view).split(" ")) {
      source.add(column.replaceFirst("^\\W", ""), MARKS.getOrDefault(column.charAt(0), Type.TEXT));
    }
    source.rows = () -> rows;
    return source;
  }

  /** Adds the view's rows, and names its columns. */
  private String fill(String view) {
    Ora.unless(
        !view.matches("DBA_.*|V\\$.*") || user.has("SELECT_CATALOG_ROLE"),
        942,
        "table or view does not exist");
    switch (view) {
      case "DUAL" -> {
        add("X");
        return "DUMMY";
      }
      case "V$DATABASE" -> {
        add(server.clock.tick());
        return "#CURRENT_SCN";
      }
      case "NLS_DATABASE_PARAMETERS" -> {
        add("NLS_CHARACTERSET", server.characterSet);
        add("NLS_NCHAR_CHARACTERSET", "AL16UTF16");
        return "PARAMETER VALUE";
      }
      case "SESSION_PRIVS" -> {
        user.privileges().stream()
            .filter(privilege -> !privilege.contains(" ON "))
            .forEach(this::add);
        return "PRIVILEGE";
      }
      case "ALL_USERS" -> {
        server
            .accounts
            .values()
            .forEach(
                each ->
                    add(each.name(), Octets.time(each.created()), each.isOracles() ? "Y" : "N"));
        return "USERNAME @CREATED ORACLE_MAINTAINED";
      }
      case "ALL_OBJECTS" -> {
        objects();
        return "OWNER OBJECT_NAME SUBOBJECT_NAME #OBJECT_ID #DATA_OBJECT_ID OBJECT_TYPE GENERATED ORACLE_MAINTAINED";
      }
      case "ALL_SEQUENCES" -> {
        sequences(
            (name, each) ->
                add(
                    name.schema(),
                    name.name(),
                    each.least,
                    each.most,
                    each.step,
                    each.cycles ? "Y" : "N",
                    each.cache,
                    each.lastNumber));
        return "SEQUENCE_OWNER SEQUENCE_NAME #MIN_VALUE #MAX_VALUE #INCREMENT_BY CYCLE_FLAG #CACHE_SIZE #LAST_NUMBER";
      }
      case "USER_PARALLEL_EXECUTE_TASKS" -> {
        tasks(
            (name, task) ->
                add(
                    name,
                    task.table() == null ? "UNDELARED" : "ROWID_RANGE",
                    task.table() == null ? null : task.table().schema(),
                    task.table() == null ? null : task.table().name()));
        return "TASK_NAME CHUNK_TYPE TABLE_OWNER TABLE_NAME";
      }
      case "USER_PARALLEL_EXECUTE_CHUNKS" -> {
        tasks((name, task) -> task.chunks().forEach(chunk -> add(name, chunk.start(), chunk.end(), "UNASSIGNED")));
        return "TASK_NAME ^START_ROWID ^END_ROWID STATUS";
      }
      // Nothing here can create what these list.
      case "ALL_MVIEWS" -> {
        return "OWNER MVIEW_NAME";
      }
      case "ALL_MVIEW_LOGS" -> {
        return "LOG_OWNER LOG_TABLE";
      }
      case "ALL_EXTERNAL_TABLES" -> {
        return "OWNER TABLE_NAME";
      }
      case "ALL_COL_COMMENTS" -> {
        return "OWNER TABLE_NAME COMMENTS";
      }
      default -> {
        return perTable(view);
      }
    }
  }

  /** The views whose first two columns name a table. */
  private String perTable(String view) {
    return switch (view) {
      case "ALL_TABLES" ->
          each(
              "OWNER TABLE_NAME #NUM_ROWS #AVG_ROW_LEN PARTITIONED IOT_TYPE TEMPORARY SECONDARY NESTED DROPPED",
              table -> {
                if (table.view == null) {
                  add(
                      table,
                      table.analyzedRows,
                      table.analyzedWidth,
                      !table.partitionKeys.isEmpty(),
                      table.indexOrganized ? "IOT" : null,
                      table.temporary ? "Y" : "N",
                      "N",
                      false,
                      false);
                }
              });
      case "ALL_TAB_COLS" ->
          each(
              "OWNER TABLE_NAME COLUMN_NAME DATA_TYPE DATA_TYPE_OWNER #DATA_LENGTH #DATA_PRECISION #DATA_SCALE NULLABLE #COLUMN_ID #DEFAULT_LENGTH ~DATA_DEFAULT"
                  + " #CHAR_LENGTH CHAR_USED HIDDEN_COLUMN VIRTUAL_COLUMN #INTERNAL_COLUMN_ID USER_GENERATED DEFAULT_ON_NULL IDENTITY_COLUMN COLLATION",
              table -> table.columns.forEach(column -> column(table, column)));
      case "ALL_TAB_IDENTITY_COLS" ->
          each(
              "OWNER TABLE_NAME COLUMN_NAME GENERATION_TYPE SEQUENCE_NAME",
              table ->
                  table.columns.stream()
                      .filter(column -> column.identity != null)
                      .forEach(
                          column ->
                              add(table, column.name, column.identity, column.sequence.name())));
      case "ALL_CONSTRAINTS" ->
          each(
              "OWNER TABLE_NAME CONSTRAINT_NAME CONSTRAINT_TYPE SEARCH_CONDITION_VC R_OWNER R_CONSTRAINT_NAME DELETE_RULE STATUS DEFERRABLE VALIDATED GENERATED INDEX_NAME",
              table -> table.constraints.forEach(this::constraint));
      case "ALL_CONS_COLUMNS" ->
          each(
              "OWNER TABLE_NAME CONSTRAINT_NAME COLUMN_NAME #POSITION",
              table ->
                  table.constraints.forEach(
                      key ->
                          key.columns.forEach(
                              column ->
                                  add(
                                      table,
                                      key.name,
                                      column,
                                      key.type.equals("C")
                                          ? null
                                          : key.columns.indexOf(column) + 1))));
      case "ALL_INDEXES" ->
          each(
              "TABLE_OWNER TABLE_NAME OWNER INDEX_NAME INDEX_TYPE UNIQUENESS",
              table ->
                  table.indexes.forEach(
                      index ->
                          add(
                              table,
                              table.name.schema(),
                              index.name(),
                              index.type(),
                              index.unique() ? "UNIQUE" : "NONUNIQUE")));
      case "ALL_IND_COLUMNS" ->
          each(
              "TABLE_OWNER TABLE_NAME INDEX_OWNER INDEX_NAME COLUMN_NAME #COLUMN_POSITION",
              table ->
                  table.indexes.forEach(
                      index ->
                          index
                              .parts()
                              .forEach(
                                  part ->
                                      add(
                                          table,
                                          table.name.schema(),
                                          index.name(),
                                          part,
                                          index.parts().indexOf(part) + 1))));
      case "ALL_TRIGGERS" ->
          each(
              "TABLE_OWNER TABLE_NAME OWNER TRIGGER_NAME STATUS",
              table ->
                  table.triggers.forEach(
                      trigger ->
                          add(
                              table,
                              table.name.schema(),
                              trigger.name(),
                              trigger.enabled().get() ? "ENABLED" : "DISABLED")));
      case "ALL_TAB_COMMENTS" ->
          each("OWNER TABLE_NAME COMMENTS", table -> add(table, table.comment));
      case "ALL_TAB_PRIVS" ->
          each(
              "TABLE_SCHEMA TABLE_NAME PRIVILEGE",
              table ->
                  user.privileges().stream()
                      .filter(held -> held.endsWith(" ON " + table.name))
                      .forEach(held -> add(table, held.replaceFirst(" ON .*", ""))));
      case "ALL_POLICIES" ->
          each(
              "OBJECT_OWNER OBJECT_NAME SEL ENABLE",
              table -> {
                if (table.hasPolicy) {
                  add(table, true, true);
                }
              });
      case "DBA_EXTENTS" ->
          each(
              "OWNER SEGMENT_NAME PARTITION_NAME SEGMENT_TYPE #RELATIVE_FNO #BLOCK_ID #BLOCKS",
              table ->
                  table.segments.stream()
                      .filter(any -> !table.indexOrganized)
                      .forEach(
                          segment ->
                              segment.extents.forEach(
                                  extent ->
                                      add(
                                          table,
                                          segment.partition,
                                          segment.type,
                                          extent.file(),
                                          extent.block(),
                                          Segment.EXTENT_BLOCKS))));
      default -> throw new Ora(942, "table or view does not exist");
    };
  }

  private void objects() {
    if (session.frozenObjects != null) {
      rows.addAll(session.frozenObjects);
      return;
    }
    each(
        "",
        table -> {
          boolean whole =
              table.view == null && table.partitionKeys.isEmpty() && !table.indexOrganized;
          add(
              table,
              null,
              table.id,
              whole ? table.segments.get(0).object : null,
              table.view == null ? "TABLE" : "VIEW",
              "N",
              "N");
          table.segments.stream()
              .filter(segment -> segment.partition != null)
              .forEach(
                  segment ->
                      add(
                          table,
                          segment.partition,
                          segment.object,
                          segment.object,
                          segment.type,
                          "N",
                          "N"));
          table.indexes.forEach(
              index ->
                  add(table.name.schema(), index.name(), null, table.id, null, "INDEX", "N", "N"));
        });
    sequences(
        (name, each) ->
            add(
                name.schema(),
                name.name(),
                null,
                each.id,
                null,
                "SEQUENCE",
                name.name().startsWith("ISEQ$$") ? "Y" : "N",
                "N"));
  }

  /** An XMLTYPE column counts as virtual: a hidden one stores it. */
  private void column(Heap table, Attribute column) {
    Type type = column.type;
    boolean text = type.sort().family.equals("text") && type.size() != null;
    int position = table.columns.indexOf(column) + 1;
    int length =
        text
            ? Math.min(4000, type.size() * (type.isNational() ? 2 : type.inCharacters() ? 4 : 1))
            : type.is(Sort.RAW) ? type.size() : type.isOrdered() ? 22 : 4000;
    add(
        table,
        column.name,
        type.dictionaryName(),
        type.is(Sort.XMLTYPE) ? "SYS" : null,
        length,
        text || type.is(Sort.RAW) ? null : type.size(),
        type.scale(),
        column.notNull ? "N" : "Y",
        column.invisible ? null : position,
        column.filler == null ? null : column.filler.length(),
        column.filler,
        text ? type.size() : 0,
        !text ? null : type.inCharacters() ? "C" : "B",
        column.invisible,
        column.virtual || type.is(Sort.XMLTYPE),
        position,
        true,
        false,
        column.identity != null,
        text ? column.collation : null);
    if (type.is(Sort.XMLTYPE)) {
      add(
          table,
          "SYS_NC0000" + position + "$",
          "BLOB",
          null,
          4000,
          null,
          null,
          "Y",
          position,
          null,
          null,
          0,
          null,
          true,
          false,
          position,
          false,
          false,
          false,
          null);
    }
  }

  private void constraint(Constraint key) {
    add(
        key.table,
        key.name,
        key.type,
        key.condition,
        key.parent == null ? null : key.parent.table.name.schema(),
        key.parent == null ? null : key.parent.name,
        key.onDelete,
        key.enabled ? "ENABLED" : "DISABLED",
        "NOT DEFERRABLE",
        key.validated ? "VALIDATED" : "NOT VALIDATED",
        key.name.startsWith("SYS_C") ? "GENERATED NAME" : "USER NAME",
        key.index == null ? null : key.index.name());
  }

  private String each(String columns, Consumer<Heap> adder) {
    server.tables.values().stream().filter(table -> user.sees(table.name)).forEach(adder);
    return columns;
  }

  private void sequences(BiConsumer<TableName, Counter> adder) {
    server.sequences.forEach(
        (name, sequence) -> {
          if (user.sees(name)) {
            adder.accept(name, sequence);
          }
        });
  }

  private void tasks(BiConsumer<String, Procedures.Task> adder) {
    server.tasks.forEach(
        (key, task) -> {
          if (key.get(0).equals(user.name())) {
            adder.accept(key.get(1), task);
          }
        });
  }

  /** A table stands for its owner and name, and a boolean for YES or NO. */
  private void add(Object... values) {
    List<Object> row = new ArrayList<>();
    for (Object value : values) {
      if (value instanceof Heap table) {
        row.addAll(List.of(table.name.schema(), table.name.name()));
      } else if (value instanceof Boolean flag) {
        row.add(flag ? "YES" : "NO");
      } else {
        row.add(value instanceof Number number ? new BigDecimal(number.toString()) : value);
      }
    }
    rows.add(row.toArray());
  }
}
