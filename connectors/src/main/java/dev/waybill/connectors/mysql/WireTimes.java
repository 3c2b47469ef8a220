package dev.waybill.connectors.mysql;

import dev.waybill.connectors.rows.Kind;
import dev.waybill.connectors.rows.Misfit;
import dev.waybill.connectors.rows.RowBuffer;
import dev.waybill.connectors.values.Cells;
import dev.waybill.connectors.values.Interval;
import dev.waybill.connectors.values.Times;
import java.time.LocalDate;
import java.time.Month;
import java.time.Year;
import java.util.Locale;
import org.mariadb.jdbc.client.ReadableByteBuf;

/** Dates and times of the binary protocol, which leaves out their last fields where those are 0. */
final class WireTimes {
  private static final long MICROS_PER_SECOND = 1_000_000;

  private WireTimes() {}

  static void addMoment(ReadableByteBuf packet, int length, Kind kind, RowBuffer out) {
    int year = length > 0 ? packet.readUnsignedShort() : 0;
    int month = length > 0 ? packet.readByte() : 0;
    int day = length > 0 ? packet.readByte() : 0;
    long micros = length > 4 ? clock(packet, length > 7) : 0;
    if (year == 0 || month == 0 || day == 0) {
      out.addMisfit(Misfit.ZERO_DATE, text(year, month, day, micros, kind));
    } else if (month > 12 || day > Month.of(month).length(Year.isLeap(year))) {
      out.addMisfit(Misfit.OTHER_TYPE, text(year, month, day, micros, kind));
    } else if (kind == Kind.DATE && micros == 0) {
      Cells.addDate(LocalDate.of(year, month, day), out);
    } else if (kind == Kind.TIMESTAMP || kind == Kind.INSTANT) {
      Times.append(
          Times.days(LocalDate.of(year, month, day)) * Times.MICROS_PER_DAY + micros, 0, out);
    } else {
      Cells.addParsed(text(year, month, day, micros, kind), kind, out);
    }
  }

  static void addTime(ReadableByteBuf packet, int length, Kind kind, RowBuffer out) {
    int sign = length > 0 && packet.readByte() != 0 ? -1 : 1;
    long micros =
        length > 0 ? packet.readInt() * Times.MICROS_PER_DAY + clock(packet, length > 8) : 0;
    if (kind == Kind.TIME) {
      Times.append(sign * micros, 0, out);
    } else {
      Cells.addParsed(clockText(sign * micros), kind, out);
    }
  }

  private static long clock(ReadableByteBuf packet, boolean hasFraction) {
    long seconds = (packet.readByte() * 60L + packet.readByte()) * 60 + packet.readByte();
    return seconds * MICROS_PER_SECOND + (hasFraction ? packet.readInt() : 0);
  }

  private static String text(int year, int month, int day, long micros, Kind kind) {
    String date = String.format(Locale.ROOT, "%04d-%02d-%02d", year, month, day);
    return kind == Kind.DATE && micros == 0 ? date : date + " " + clockText(micros);
  }

  private static String clockText(long micros) {
    return new Interval(0, 0, micros, 0).toString();
  }
}
