package dev.waybill.connectors.mapping;

import dev.waybill.connectors.compute.Formula;
import dev.waybill.connectors.rows.Kind;
import dev.waybill.connectors.rows.Row;
import dev.waybill.connectors.rows.RowBuffer;
import dev.waybill.connectors.rows.ValueType;
import dev.waybill.connectors.values.Cells;
import dev.waybill.connectors.values.Gaps;
import dev.waybill.connectors.values.Integers;
import dev.waybill.connectors.values.Texts;
import dev.waybill.connectors.values.ValueText;
import java.util.List;
import java.util.Optional;

/** Gives a feed's cell in the kind that its union, or its target, reads it as. */
final class Casting {
  private Casting() {}

  static Formula.Evaluator of(Formula.Evaluator cell, ValueType from, ValueType to) {
    if (from.kind() == to.kind()) {
      return cell;
    }
    RowBuffer own = new RowBuffer(64);
    Row view = new Row();
    return (row, out) -> {
      own.truncate(0);
      own.beginRow(1);
      cell.append(row, own);
      view.moveTo(own.array(), 0);
      if (!view.hasValue(0)) {
        view.copyCell(0, out);
      } else if (Texts.includes(from.kind())) {
        Cells.addParsed(
            view.bytes(),
            Texts.start(view, 0, from.kind()),
            Texts.end(view, 0, from.kind()),
            to.kind(),
            out);
      } else {
        Cells.addParsed(ValueText.of(view, 0, from.kind()), to.kind(), out);
      }
    };
  }

  /** A type that holds the values of both as they are, if there is one. */
  static Optional<ValueType> common(ValueType one, ValueType other) {
    if (one.kind() == other.kind()
        && one.shape().equals(other.shape())
        && one.precision() == other.precision()
        && one.scale() == other.scale()) {
      return Optional.of(plain(one, one.precision(), one.scale(), one.name()));
    }
    if (Integers.includes(one.kind()) && Integers.includes(other.kind())) {
      return Optional.of(one.kind().compareTo(other.kind()) > 0 ? one : other)
          .map(wider -> plain(wider, ValueType.UNLIMITED, 0, wider.name()));
    }
    List<Kind> kinds = List.of(one.kind(), other.kind());
    if (kinds.stream().allMatch(kind -> kind == Kind.DECIMAL || Integers.includes(kind))) {
      return Optional.of(loose(ValueType.of(Kind.DECIMAL, "numeric")));
    }
    if (kinds.stream().allMatch(Kind::isText)) {
      return Optional.of(
          loose(
              ValueType.of(
                  Kind.TEXT,
                  one.isLimited() && other.isLimited()
                      ? Math.max(one.precision(), other.precision())
                      : ValueType.UNLIMITED,
                  "text")));
    }
    if (kinds.contains(Kind.TIMESTAMP) && kinds.contains(Kind.DATE)) {
      return Optional.of(one.kind() == Kind.TIMESTAMP ? one : other)
          .map(wider -> plain(wider, wider.precision(), 0, wider.name()));
    }
    boolean timed = one.kind().isTime() && one.kind() != Kind.DATE;
    return one.kind() == other.kind() && !one.isNative()
        ? Optional.of(
            plain(
                one,
                timed
                    ? Math.max(one.fractionDigits(), other.fractionDigits())
                    : ValueType.UNLIMITED,
                0,
                one.name()))
        : Optional.empty();
  }

  /** Without what only one feed's engine guarantees. */
  private static ValueType plain(ValueType type, int precision, int scale, String name) {
    ValueType bare =
        loose(new ValueType(type.kind(), precision, scale, name, type.shape(), type.encoder()));
    return type.kind() == Kind.TIME
        ? bare.without(new Gaps.Outside(Long.MIN_VALUE, Long.MAX_VALUE))
        : bare;
  }

  private static ValueType loose(ValueType type) {
    return type.with(ValueType.Trait.LOOSE);
  }
}
