package dev.waybill.connectors.oracle;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.connectors.Failure;
import dev.waybill.connectors.rows.Gap;
import dev.waybill.connectors.rows.Kind;
import dev.waybill.connectors.rows.Row;
import dev.waybill.connectors.rows.RowBuffer;
import dev.waybill.connectors.rows.ValueType;
import dev.waybill.connectors.values.CellValues;
import dev.waybill.connectors.values.Decimals;
import dev.waybill.connectors.values.Interval;
import dev.waybill.connectors.values.ValueText;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import oracle.sql.DATE;
import oracle.sql.INTERVALDS;
import oracle.sql.INTERVALYM;
import oracle.sql.NUMBER;
import oracle.sql.TIMESTAMP;
import oracle.sql.TIMESTAMPTZ;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The decoders and encoders, against the driver's own classes. */
class StoredValuesTest {
  private static final int TRIALS = 20_000;
  private static final OracleTypes TYPES =
      new OracleTypes(new OracleServer(23, "APP", "APP", false, 128, 4000, "AL32UTF8"));

  private final Random random = new Random(1977);

  private static Row cell(Consumer<RowBuffer> writer) {
    RowBuffer out = new RowBuffer(0);
    out.beginRow(1);
    writer.accept(out);
    Row row = Row.of(out.toByteArray());
    assertThat(row.end()).isEqualTo(out.size());
    return row;
  }

  private static String text(Row row, Kind kind) {
    return row.isMisfit(0) ? row.misfit(0) + " " + row.misfitText(0) : ValueText.of(row, 0, kind);
  }

  private static String number(byte[] bytes, String declared) {
    ValueType type = TYPES.type(declared);
    return text(cell(out -> NumberBytes.append(bytes, type, out)), type.kind());
  }

  /** Rich in zeros and nines. */
  private BigInteger digits(int count) {
    String digits =
        random
            .ints(count, 0, 16)
            .mapToObj(i -> "0123456789000999".substring(i, i + 1))
            .collect(joining());
    return new BigInteger((random.nextBoolean() ? "-" : "") + digits);
  }

  private int upTo(int most) {
    return random.nextInt(4) == 0 ? most * random.nextInt(2) : random.nextInt(most + 1);
  }

  @Test
  void aNumberIsDecodedExactlyAndTheGapIsWhatTheDriverWouldRound() throws SQLException {
    Gap gap = new OracleGaps.BeyondNumber(40);
    for (int trial = 0; trial < TRIALS; trial++) {
      BigDecimal value = new BigDecimal(digits(1 + upTo(41)), upTo(210) - 82).stripTrailingZeros();
      NUMBER stored = new NUMBER(value);
      BigDecimal kept = stored.bigDecimalValue().stripTrailingZeros();

      assertThat(number(stored.getBytes(), "number")).isEqualTo(kept.toPlainString());
      assertThat(gap.swallows(cell(out -> Decimals.append(value, out)), 0, Kind.DECIMAL))
          .as("%s", value)
          .isEqualTo(kept.compareTo(value) != 0);
    }
  }

  @Test
  void aNumberFitsItsDeclarationOrIsAMisfit() throws SQLException {
    for (int trial = 0; trial < TRIALS; trial++) {
      int precision = 1 + upTo(37);
      int scale = random.nextBoolean() ? 0 : upTo(50) - 10;
      BigDecimal value = new BigDecimal(digits(precision), scale);
      BigDecimal finer = value.abs().add(BigDecimal.valueOf(1, scale + 1));
      String declared = "number(" + precision + "," + scale + ")";

      assertThat(number(new NUMBER(value).getBytes(), declared))
          .isEqualTo(value.setScale(Math.max(scale, 0)).toPlainString());
      assertThat(number(new NUMBER(finer).getBytes(), declared))
          .isEqualTo("OTHER_TYPE " + finer.toPlainString());
    }
  }

  @ParameterizedTest
  @CsvSource({
    "ff65, number, Infinity",
    "00, number, -Infinity",
    "c100, number, \\xc100",
    "c1, number(9), \\xc1",
    "3e66, number, \\x3e66",
    "c20b, 'number(5,2)', 1000",
    "c30b, number(4), 100000",
    "ca0b, number(18), 10000000000000000000"
  })
  void whatIsNoNumberOfItsTypeIsAMisfit(String hex, String declared, String text) {
    assertThat(number(HexFormat.of().parseHex(hex), declared)).isEqualTo("OTHER_TYPE " + text);
  }

  @Test
  void timesAreTheDriversBothWays() throws SQLException {
    for (int trial = 0; trial < TRIALS; trial++) {
      LocalDateTime time =
          LocalDate.of(1, 1, 1)
              .plusDays(upTo(3_652_058))
              .atStartOfDay()
              .plusSeconds(upTo(86_399))
              .plusNanos(upTo(999_999_999));
      byte[] stamp = new TIMESTAMP(time).getBytes();
      byte[] date = new DATE(time).getBytes();

      assertThat(CellValues.timestamp(cell(out -> TimeBytes.appendTimestamp(stamp, out)), 0))
          .isEqualTo(time);
      assertThat(CellValues.timestamp(cell(out -> TimeBytes.appendTimestamp(date, out)), 0))
          .isEqualTo(time.withNano(0));
      assertThat(TimeBytes.timestamp(time, 7)).isEqualTo(date);
      assertThat(new TIMESTAMP(TimeBytes.timestamp(time, 11)).toLocalDateTime()).isEqualTo(time);
      assertThat(new TIMESTAMPTZ(TimeBytes.timestamp(time, 13)).toOffsetDateTime())
          .isEqualTo(time.atOffset(ZoneOffset.UTC));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "35580101010101, 4712-01-01 00:00:00 BC",
    "64630c1f183c3c, 0001-12-31 23:59:59 BC",
    "7364021d010101, OTHER_TYPE 1500-02-29 00:00:00",
    "64640000010101, ZERO_DATE 0000-00-00 00:00:00",
    "78780d01010101, OTHER_TYPE 2020-13-01 00:00:00",
    "78780101000101, OTHER_TYPE 2020-01-01 -1:00:00",
    "ffff0101010101, OTHER_TYPE 15655-01-01 00:00:00"
  })
  void oddDatesAreKeptByTheirFieldsOrAreMisfits(String hex, String text) {
    Row row = cell(out -> TimeBytes.appendTimestamp(HexFormat.of().parseHex(hex), out));

    assertThat(text(row, Kind.TIMESTAMP)).isEqualTo(text);
    if (row.hasValue(0)) {
      assertThat(TimeBytes.timestamp(CellValues.timestamp(row, 0), 7))
          .asHexString()
          .isEqualToIgnoringCase(hex);
    }
  }

  @Test
  void intervalsAreTheDriversBothWays() {
    for (int trial = 0; trial < TRIALS; trial++) {
      int sign = random.nextBoolean() ? 1 : -1;
      String minus = sign < 0 ? "-" : "";
      int months = upTo(Integer.MAX_VALUE - 1);
      int days = upTo(999_999_999);
      LocalTime time = LocalTime.ofSecondOfDay(upTo(86_399)).withNano(upTo(999_999_999));
      byte[] ofMonths = new INTERVALYM(minus + months / 12 + "-" + months % 12).getBytes();
      byte[] ofDays =
          new INTERVALDS(
                  minus
                      + days
                      + " "
                      + DateTimeFormatter.ofPattern("HH:mm:ss.SSSSSSSSS").format(time))
              .getBytes();
      Interval years = new Interval(sign * months, 0, 0, 0);
      Interval seconds =
          new Interval(
              0,
              sign * days,
              sign * (time.toNanoOfDay() / 1000),
              sign * (int) (time.toNanoOfDay() % 1000));

      assertThat(Interval.read(cell(out -> TimeBytes.appendMonths(ofMonths, out)), 0))
          .isEqualTo(years);
      assertThat(Interval.read(cell(out -> TimeBytes.appendDays(ofDays, out)), 0))
          .isEqualTo(seconds);
      assertThat(TimeBytes.months(years)).isEqualTo(ofMonths);
      assertThat(TimeBytes.days(seconds)).isEqualTo(ofDays);
    }
  }

  @Test
  void rowIdsAreOrderedByValueAndABigfileHasNoFileNumber() {
    List<String> real = List.of("AABzcmAAEAAD/GCAAA", "AABzcmABAAAD6HlAAt", "AABzcmAB5AAB8B/ABB");

    assertThat(real).map(RowId::parse).isSorted().map(RowId::toString).isEqualTo(real);
    assertThat(RowId.of(472_870, 4, 1_044_866)).hasToString(real.get(0));
    assertThat(RowId.of(73_749, 1024, 20)).hasToString("AAASAVAAAAAAAAUAAA");
    assertThat(RowId.of(73_749, 1024, (3 << 22) + 20)).hasToString("AAASAVAADAAAAAUAAA");
  }

  @ParameterizedTest
  @CsvSource({
    "22924, RETENTION",
    "8181, SCN",
    "942, GRANT SELECT",
    "1031, FLASHBACK",
    "1536, QUOTA",
    "1410, DDL"
  })
  void errorsThatNoRetryCuresNameTheirRemedy(int code, String remedy) {
    SQLException error = new SQLException("", "72000", code);

    assertThat(OracleErrors.remedy(error, "source")).contains(remedy);
    assertThat(OracleErrors.cause(error)).isNotEqualTo(Failure.Cause.TRANSIENT);
  }
}
