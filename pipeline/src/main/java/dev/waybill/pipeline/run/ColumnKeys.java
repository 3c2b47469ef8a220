package dev.waybill.pipeline.run;

import java.util.ArrayList;
import dev.waybill.options.job.ColumnEntry;
import dev.waybill.options.ColumnName;
import java.util.function.Function;
import dev.waybill.options.job.JobFile;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import java.util.Optional;
import dev.waybill.options.Rules;
import java.util.Set;
import dev.waybill.options.job.SqlName;
import java.util.stream.Stream;
import dev.waybill.options.TypeOverride;
import dev.waybill.options.ValueRule;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;
/** What a job file says of single columns, as the flags would say it. */
public final class ColumnKeys {
  private final List<TypeOverride> types = new ArrayList<>();
  private final List<ValueRule> valueRules = new ArrayList<>();
  private final List<ColumnName> ignored = new ArrayList<>();
  private final List<Rules.Expression> source = new ArrayList<>();
  private final List<Rules.Expression> target = new ArrayList<>();
  private final List<Rules.Tolerance> tolerances = new ArrayList<>();

  private ColumnKeys() {}

  public static ColumnKeys of(@Nullable JobFile file) {
    ColumnKeys keys = new ColumnKeys();
    if (file != null) {
      file.rules().stream().map(ValueRule::parse).forEach(keys.valueRules::add);
      file.tables().forEach((table, entry) -> entry.columns().forEach((column, its) -> keys.add(name(table, column), its)));
    }
    return keys;
  }

  private static ColumnName name(String table, String column) {
    return new ColumnName(
        Stream.concat(SqlName.qualified(table).stream(), Stream.of(SqlName.of(column))).map(SqlName::text).filter(part -> !part.isEmpty()).collect(joining(".")));
  }

  private void add(ColumnName name, ColumnEntry column) {
    Optional.ofNullable(column.type()).ifPresent(type -> types.add(new TypeOverride(name, type)));
    column.rules().stream().map(ValueRule::parse).forEach(rule -> valueRules.add(new ValueRule(name, rule.sort(), rule.argument())));
    if (Boolean.TRUE.equals(column.ignore())) {
      ignored.add(name);
    }
    Optional.ofNullable(column.compareSource()).ifPresent(sql -> source.add(new Rules.Expression(name, sql)));
    Optional.ofNullable(column.compareTarget()).ifPresent(sql -> target.add(new Rules.Expression(name, sql)));
    Optional.ofNullable(column.tolerance()).ifPresent(amount -> tolerances.add(new Rules.Tolerance(name, amount)));
  }

  public List<TypeOverride> types(List<TypeOverride> flags) {
    return overridden(types, flags, type -> lower(type.column()));
  }

  public List<ValueRule> valueRules(List<ValueRule> flags) {
    return overridden(valueRules, flags, rule -> lower(rule.column()) + "=" + rule.sort());
  }

  public Rules rules(Rules flags) {
    return new Rules(
        flags.keys(),
        overridden(ignored, flags.ignored(), ColumnKeys::lower),
        overridden(source, flags.sourceExpressions(), each -> lower(each.column())),
        overridden(target, flags.targetExpressions(), each -> lower(each.column())),
        overridden(tolerances, flags.tolerances(), each -> lower(each.column())));
  }

  private static String lower(ColumnName name) {
    return name.text().toLowerCase(Locale.ROOT);
  }

  private static <T> List<T> overridden(List<T> keys, List<T> flags, Function<T, String> subject) {
    Set<String> given = flags.stream().map(subject).collect(toSet());
    return Stream.concat(keys.stream().filter(key -> !given.contains(subject.apply(key))), flags.stream()).toList();
  }
}
