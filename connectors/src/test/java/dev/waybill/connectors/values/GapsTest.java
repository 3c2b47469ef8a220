package dev.waybill.connectors.values;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.connectors.Field;
import dev.waybill.connectors.digest.CanonicalRows;
import dev.waybill.connectors.digest.Comparison;
import dev.waybill.connectors.digest.Side;
import dev.waybill.connectors.rows.Gap;
import dev.waybill.connectors.rows.Kind;
import dev.waybill.connectors.rows.Misfit;
import dev.waybill.connectors.rows.RowBuffer;
import dev.waybill.connectors.rows.ValueType;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class GapsTest {
  /** What a row converter says of the value, with which a cell converter must agree. */
  private static String objection(ValueType from, Cell cell, ValueType to) {
    Objection alone = new CellConverter(from, to).objectionTo(cell.row(), 0);
    RowConverter converter =
        RowConverter.of(List.of(new Field("v", "v", from)), List.of(new Field("v", "v", to)));
    RowBuffer out = new RowBuffer(0);
    try {
      converter.convert(cell.row(), out);
      assertThat(alone).isNull();
      return "";
    } catch (BadValue e) {
      assertThat(e.objection()).isEqualTo(alone);
      assertThat(out.size()).isZero();
      assertThat(converter.passesThrough(cell.row().bytes(), 0, cell.row().end())).isFalse();
      return e.objection().reason();
    }
  }

  private static void divides(Gap gap, Kind kind, String held, String swallowed) {
    ValueType from = ValueType.of(kind, 9, "from");
    for (ValueType source : List.of(from, from.without(gap).with(ValueType.Trait.LOOSE))) {
      assertThat(objection(source, Cell.parsed(kind, held), from.without(gap))).as(held).isEmpty();
      assertThat(objection(source, Cell.of(kind, RowBuffer::addNull), from.without(gap))).isEmpty();
      assertThat(objection(source, Cell.parsed(kind, swallowed), from.without(gap)))
          .as(swallowed)
          .isEqualTo(gap.reason());
    }
  }

  @Test
  void eachGapEndsExactlyAtItsBound() {
    Gap days = Gaps.outside(LocalDate.of(1000, 1, 1), LocalDate.of(9999, 12, 31));
    divides(days, Kind.DATE, "9999-12-31", "infinity");
    divides(days, Kind.TIMESTAMP, "1000-01-01 00:00", "0999-12-31 23:59:59.999999");
    divides(days, Kind.INSTANT, "9999-12-31 23:59:59.999999Z", "9999-12-31 23:00-01");
    divides(new Gaps.Outside(0, 255), Kind.INT16, "255", "256");
    divides(Gaps.OUTSIDE_A_DAY, Kind.TIME, "00:00", "-00:00:00.000000001");
    divides(Gaps.Plain.NUL, Kind.TEXT, "pq", "p\0q");
    divides(Gaps.Plain.EMPTY, Kind.BYTES, "\\x00", "\\x");
    divides(Gaps.Plain.TRAILING_SPACE, Kind.TEXT, " a", "a ");
    divides(Gaps.Plain.NOT_FINITE, Kind.DECIMAL, "0", "NaN");
    divides(Gaps.Plain.NOT_FINITE, Kind.FLOAT32, "3e38", "-Infinity");
    divides(Gaps.Plain.NEGATIVE_ZERO, Kind.FLOAT64, "0", "-0");
    divides(Gaps.Plain.NEGATIVE, Kind.DECIMAL, "-0.0", "-0.1");
    divides(new Gaps.LongerThan(4), Kind.TEXT, "éé", "ééa");
    divides(new Gaps.LongerThan(4, "UTF-16LE"), Kind.TEXT, "🚀", "abc");
    divides(new Gaps.ShorterThan(2), Kind.BYTES, "\\x0000", "\\x00");
    divides(new Gaps.OutsideCharset("ISO-8859-1"), Kind.TEXT, "é", "€");
    divides(new Gaps.NoneOf(Set.of("ok")), Kind.TEXT, "ok", "OK");
  }

  @Test
  void aTimeOfDayIsCheckedThoughNeitherTypeDeclaresBounds() {
    ValueType time = ValueType.of(Kind.TIME, "time");
    assertThat(objection(time, Cell.parsed(Kind.TIME, "100:15:00"), time))
        .isEqualTo("is out of range");
  }

  @Test
  void printedValuesMustFitTheTextsLength() {
    ValueType number = ValueType.of(Kind.INT32, "int");
    ValueType text = ValueType.of(Kind.TEXT, 3, "varchar(3)");
    assertThat(objection(number, Cell.parsed(Kind.INT32, "-99"), text)).isEmpty();
    assertThat(objection(number, Cell.parsed(Kind.INT32, "-100"), text)).isEqualTo("is too long");
  }

  @ParameterizedTest
  @EnumSource(Misfit.class)
  void aMisfitGoesOnlyWhereItIsKeptWhole(Misfit misfit) {
    ValueType date = ValueType.of(Kind.DATE, "date").with(ValueType.Trait.LOOSE);
    Cell cell = Cell.of(Kind.DATE, out -> out.addMisfit(misfit, "0000-00-00"));
    // The text of a failed expression's cell is its cause, and no value to keep.
    assertThat(objection(date, cell, date))
        .isEqualTo(misfit.reason() + (misfit == Misfit.FAILED ? ": 0000-00-00" : ""));
    assertThat(objection(date, cell, ValueType.of(Kind.TEXT, 9, "varchar(9)"))).isNotEmpty();
    assertThat(objection(date, cell, ValueType.of(Kind.TEXT, "text")).isEmpty())
        .isEqualTo(misfit != Misfit.UNDECODABLE && misfit != Misfit.FAILED);
    assertThat(objection(date, cell, date.with(ValueType.Trait.TAKES_ZERO_DATES)).isEmpty())
        .isEqualTo(misfit == Misfit.ZERO_DATE);
  }

  @ParameterizedTest
  @CsvSource({
    "INT32, 0",
    "DECIMAL, 0",
    "FLOAT64, 0",
    "BOOLEAN, 0",
    "DATE, 2000-01-01",
    "BYTES, \\x01",
    "JSONB, 1"
  })
  void aMisfitEqualsNeitherNullNorAValueNorAnotherMisfit(Kind kind, String value) {
    Field field = new Field("v", "v", ValueType.of(kind, "type"));
    CanonicalRows rows =
        CanonicalRows.of(
            List.of(Comparison.of(field, field).orElseThrow()), List.of(), Side.SOURCE, 1);
    List<Cell> cells =
        new ArrayList<>(List.of(Cell.of(kind, RowBuffer::addNull), Cell.parsed(kind, value)));
    for (Misfit misfit : Misfit.values()) {
      for (String text : List.of("", value, "x".repeat(9000))) {
        cells.add(Cell.of(kind, out -> out.addMisfit(misfit, text)));
      }
    }
    assertThat(cells.stream().map(cell -> rows.rowHash(cell.row()))).doesNotHaveDuplicates();
    for (Cell one : cells) {
      assertThat(cells.stream().filter(other -> one.row().sameCell(0, other.row())))
          .containsExactly(one);
    }
  }
}
