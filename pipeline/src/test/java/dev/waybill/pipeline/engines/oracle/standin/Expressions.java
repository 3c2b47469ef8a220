package dev.waybill.pipeline.engines.oracle.standin;

import dev.waybill.connectors.TableName;
import dev.waybill.pipeline.engines.oracle.standin.Type.Sort;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.IntPredicate;
import java.util.function.Supplier;

/** Compiles conditions and values over some sources, and those of the queries around them. */
final class Expressions {
  private static final Map<String, IntPredicate> COMPARISONS =
      Map.of(
          "=",
          order -> order == 0,
          "<>",
          order -> order != 0,
          "<",
          order -> order < 0,
          "<=",
          order -> order <= 0,
          ">",
          order -> order > 0,
          ">=",
          order -> order >= 0);
  private static final Map<String, BiFunction<BigDecimal, BigDecimal, BigDecimal>> ARITHMETIC =
      Map.of(
          "+",
          BigDecimal::add,
          "-",
          BigDecimal::subtract,
          "*",
          BigDecimal::multiply,
          "/",
          (left, right) -> left.divide(right, new MathContext(38)));

  final Call call;
  final Tokens sql;
  final List<Source> sources = new ArrayList<>();
  final Select query;
  private final Expressions outer;

  Expressions(Call call, Select query, Expressions outer) {
    this.call = call;
    this.sql = call.sql();
    this.query = query;
    this.outer = outer;
  }

  static Expressions over(Call call, Source... sources) {
    Expressions scope = new Expressions(call, null, null);
    scope.sources.addAll(List.of(sources));
    return scope;
  }

  Expr condition() {
    return any().require("boolean");
  }

  /** Before version 23, a condition is no value. */
  Expr value() {
    Expr value = sum();
    Ora.unless(
        !value.type().is(Sort.BOOLEAN) || call.server().version >= 23,
        907,
        "missing right parenthesis");
    return value;
  }

  private Expr any() {
    return junction("OR", true, () -> junction("AND", false, this::negation));
  }

  private Expr junction(String word, Boolean decisive, Supplier<Expr> operand) {
    Expr left = operand.get();
    if (!sql.accept(word)) {
      return left;
    }
    left.require("boolean");
    Expr right = junction(word, decisive, operand).require("boolean");
    return new Expr(
        Type.BOOLEAN,
        () -> {
          Object first = left.get();
          if (decisive.equals(first)) {
            return first;
          }
          Object second = right.get();
          return first == null && !decisive.equals(second) ? null : second;
        });
  }

  private Expr negation() {
    if (sql.accept("NOT")) {
      return negation().require("boolean").map(Type.BOOLEAN, value -> !(Boolean) value);
    }
    if (sql.accept("EXISTS")) {
      Select inner = sql.enclosed(() -> new Select(call, this));
      return new Expr(Type.BOOLEAN, () -> !inner.rows().isEmpty());
    }
    Expr left = sum();
    if (sql.accept("IS")) {
      boolean not = sql.accept("NOT");
      sql.expect("NULL");
      return new Expr(Type.BOOLEAN, () -> (left.get() == null) != not);
    }
    if (sql.accept("IN")) {
      return sql.enclosed(() -> among(left));
    }
    IntPredicate test = COMPARISONS.get(sql.peek());
    if (test == null) {
      return left;
    }
    sql.next();
    return compare(left, test, sum());
  }

  private static Expr compare(Expr left, IntPredicate test, Expr right) {
    Comparator<Object> order = left.order(right);
    return left.combine(right, Type.BOOLEAN, (one, other) -> test.test(order.compare(one, other)));
  }

  private Expr among(Expr left) {
    if (sql.peek().equals("SELECT")) {
      Select inner = new Select(call, this);
      Comparator<Object> order = left.order(inner.columns.get(0));
      return left.map(
          Type.BOOLEAN,
          value ->
              inner.rows().stream()
                  .anyMatch(row -> row[0] != null && order.compare(value, row[0]) == 0));
    }
    List<Expr> equalities = sql.list(() -> compare(left, COMPARISONS.get("="), sum()));
    return left.map(Type.BOOLEAN, value -> equalities.stream().anyMatch(Expr::holds));
  }

  private Expr sum() {
    Expr left = product();
    while (Set.of("+", "-", "||").contains(sql.peek())) {
      left = sql.accept("||") ? joined(left, product()) : arithmetic(left, sql.next(), product());
    }
    return left;
  }

  private Expr product() {
    Expr left = primary();
    while (Set.of("*", "/").contains(sql.peek())) {
      left = arithmetic(left, sql.next(), primary());
    }
    return left;
  }

  private static Expr arithmetic(Expr left, String operator, Expr right) {
    return left.require("number")
        .combine(
            right.require("number"),
            Type.NUMBER,
            (one, other) -> ARITHMETIC.get(operator).apply((BigDecimal) one, (BigDecimal) other));
  }

  private static Expr joined(Expr left, Expr right) {
    return new Expr(
        left.type().isOrdered() ? Type.TEXT : left.type(),
        () -> {
          String text = Functions.text(left.get()) + Functions.text(right.get());
          return text.isEmpty() ? null : text;
        });
  }

  private Expr primary() {
    if (sql.peek().equals("(")) {
      return sql.enclosed(sql.peek(1).equals("SELECT") ? this::subquery : this::any);
    }
    if (sql.accept("-")) {
      Expr operand = primary().require("number");
      return operand.map(
          operand.type(),
          value -> value instanceof Double real ? (Object) (-real) : ((BigDecimal) value).negate());
    }
    if (sql.peek().equals("?")) {
      Expr bound = call.binds().get(sql.parameter());
      sql.next();
      Ora.unless(bound != null, 17041, "Missing IN or OUT parameter");
      return bound;
    }
    if (sql.accept("CASE WHEN")) {
      Expr when = condition();
      sql.expect("THEN");
      Expr then = value();
      Expr otherwise = sql.accept("ELSE") ? value() : Expr.constant(then.type(), null);
      sql.expect("END");
      return new Expr(then.type(), () -> (when.holds() ? then : otherwise).get());
    }
    Functions functions = new Functions(this);
    return Literals.parse(call)
        .or(functions::ofPackage)
        .orElseGet(() -> sql.peek(1).equals("(") ? functions.call() : reference());
  }

  private Expr subquery() {
    Select inner = new Select(call, this);
    Ora.unless(inner.columns.size() == 1, 913, "too many values");
    return new Expr(
        inner.columns.get(0).type(),
        () -> {
          List<Object[]> rows = inner.rows();
          Ora.unless(rows.size() < 2, 1427, "single-row subquery returns more than one row");
          return rows.isEmpty() ? null : rows.get(0)[0];
        });
  }

  private Expr reference() {
    if (sql.accept("ROWNUM")) {
      return query.rowNumber();
    }
    if (sql.accept("ROWID")) {
      return column(null, "ROWID");
    }
    if (sql.peek(2).equals("NEXTVAL") || sql.peek(4).equals("NEXTVAL")) {
      Counter sequence =
          call.server()
              .sequences
              .get(
                  sql.peek(2).equals("NEXTVAL")
                      ? new TableName(call.user(), sql.name())
                      : sql.qualified(call.user()));
      sql.expect(". NEXTVAL");
      Ora.unless(sequence != null, 2289, "sequence does not exist");
      return new Expr(Type.NUMBER, sequence::take);
    }
    String first = sql.name();
    return sql.accept(".") ? column(first, sql.name()) : column(null, first);
  }

  private Expr column(String alias, String name) {
    List<Expr> found =
        sources.stream()
            .filter(source -> alias == null || alias.equals(source.alias))
            .flatMap(source -> source.columns.stream())
            .filter(column -> column.name().equals(name))
            .toList();
    Ora.unless(found.size() < 2, 918, name + ": column ambiguously defined");
    Ora.unless(!found.isEmpty() || outer != null, 904, '"' + name + "\": invalid identifier");
    return found.isEmpty() ? outer.column(alias, name) : found.get(0);
  }
}
