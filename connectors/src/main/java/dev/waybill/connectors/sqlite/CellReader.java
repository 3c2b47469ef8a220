package dev.waybill.connectors.sqlite;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.connectors.rows.Kind;
import dev.waybill.connectors.rows.Misfit;
import dev.waybill.connectors.rows.Row;
import dev.waybill.connectors.rows.RowBuffer;
import dev.waybill.connectors.rows.ValueType;
import dev.waybill.connectors.values.Cells;
import dev.waybill.connectors.values.Decimals;
import dev.waybill.connectors.values.Floats;
import dev.waybill.connectors.values.Integers;
import dev.waybill.connectors.values.Texts;
import dev.waybill.connectors.values.Times;
import dev.waybill.connectors.values.ValueParser;
import dev.waybill.connectors.values.ValueText;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HexFormat;
import org.sqlite.core.Codes;
import org.sqlite.core.CoreStatement;
import org.sqlite.core.DB;
import org.sqlite.core.SafeStmtPtr;

/**
 * Reads one column's values by their storage classes, for one thread. It calls the library itself:
 * JDBC's getters coerce, mend bad UTF-8, or make an object of each value.
 */
final class CellReader {
  /** No two decimals of fewer digits than this number has are the same double. */
  static final double EXACT_UNITS = 1e15;

  private static final int MOST_EXACT_SCALE = 15;

  private final ValueType type;
  private final Kind kind;
  private final Charset encoding;
  private final boolean parsesText;
  private final boolean checksParsed;
  private final double unitsPerOne;
  private final double mostUnits;
  private final RowBuffer scratch = new RowBuffer(64);
  private final Row trial = new Row();

  CellReader(ValueType type, Charset encoding) {
    this.type = type;
    this.kind = type.kind();
    this.encoding = encoding;
    // In any other number column, SQLite has left as text only what is no number.
    this.parsesText = !kind.isNumber() || Affinity.keepsText(type);
    this.checksParsed =
        kind == Kind.DECIMAL || kind == Kind.INTERVAL || (kind.isTime() && kind != Kind.DATE);
    boolean countsUnits = type.isLimited() && type.scale() >= 0 && type.scale() <= MOST_EXACT_SCALE;
    this.unitsPerOne = Math.pow(10, type.scale());
    this.mostUnits = countsUnits ? Math.min(EXACT_UNITS, Math.pow(10, type.precision())) : 0;
  }

  static SafeStmtPtr statementOf(ResultSet result) throws SQLException {
    return result.getStatement().unwrap(CoreStatement.class).pointer;
  }

  /** Adds one cell. Columns count from 0. */
  void read(DB library, long statement, int column, RowBuffer out) throws SQLException {
    switch (library.column_type(statement, column)) {
      case Codes.SQLITE_INTEGER -> addInteger(library.column_long(statement, column), out);
      case Codes.SQLITE_FLOAT -> addReal(library.column_double(statement, column), out);
      case Codes.SQLITE_TEXT -> addStoredText(library.column_blob(statement, column), out);
      case Codes.SQLITE_BLOB -> addBlob(library.column_blob(statement, column), out);
      default -> out.addNull();
    }
  }

  private void addInteger(long value, RowBuffer out) {
    if (Integers.includes(kind) || kind == Kind.BOOLEAN) {
      Cells.addInteger(value, kind, out);
    } else if (kind == Kind.DECIMAL) {
      Cells.addInteger(value, kind, beginTrial());
      if (!keepTrial(out)) {
        addAsText(Long.toString(value), out);
      }
    } else if (!Floats.holdsExactly(value) || !addFloat((double) value, out)) {
      addAsText(Long.toString(value), out);
    }
  }

  private void addReal(double value, RowBuffer out) {
    if (!(kind == Kind.DECIMAL ? addDecimal(value, out) : addFloat(value, out))) {
      Cells.addDouble(value, beginTrial());
      addAsText(ValueText.of(trial.moveTo(scratch.array(), 0), 0, Kind.FLOAT64), out);
    }
  }

  private boolean addFloat(double value, RowBuffer out) {
    if (kind == Kind.FLOAT64) {
      Cells.addDouble(value, out);
    } else if (kind == Kind.FLOAT32 && (double) (float) value == value) {
      Cells.addFloat((float) value, out);
    } else {
      return false;
    }
    return true;
  }

  /** A double stands for the shortest decimal that reads back as it. */
  private boolean addDecimal(double value, RowBuffer out) {
    if (Floats.isNegativeZero(value)) {
      return false;
    }
    double units = Math.rint(value * unitsPerOne);
    if (Math.abs(units) < mostUnits && units / unitsPerOne == value) {
      Cells.addDecimal(BigDecimal.valueOf((long) units, type.scale()), out);
      return true;
    }
    if (Double.isFinite(value)) {
      Decimals.append(Floats.shortest(value, Kind.FLOAT64), beginTrial());
    } else {
      Decimals.appendSpecial(value, beginTrial());
    }
    return keepTrial(out);
  }

  private void addAsText(String number, RowBuffer out) {
    if (Texts.includes(kind)) {
      addText(number.getBytes(UTF_8), out);
    } else {
      out.addMisfit(Misfit.OTHER_TYPE, number);
    }
  }

  /** Text that is fetched as a blob comes in the database's encoding. */
  private void addStoredText(byte[] stored, RowBuffer out) {
    try {
      addText(
          encoding.equals(UTF_8)
              ? stored
              : encoding.newDecoder().decode(ByteBuffer.wrap(stored)).toString().getBytes(UTF_8),
          out);
    } catch (CharacterCodingException e) {
      addUndecodable(stored, out);
    }
  }

  private void addText(byte[] text, RowBuffer out) {
    if (kind == Kind.BYTES) {
      out.addCell(text);
    } else if (!addParsed(text, out)) {
      if (Texts.isUtf8(text, 0, text.length)) {
        out.addMisfit(Misfit.OTHER_TYPE, new String(text, UTF_8));
      } else {
        addUndecodable(text, out);
      }
    }
  }

  private boolean addParsed(byte[] text, RowBuffer out) {
    if (!parsesText || isTooLong(text)) {
      return false;
    }
    return checksParsed
        ? ValueParser.append(text, 0, text.length, kind, beginTrial()) && keepTrial(out)
        : ValueParser.append(text, 0, text.length, kind, out);
  }

  private boolean isTooLong(byte[] text) {
    return kind == Kind.TEXT
        && type.isLimited()
        && text.length > type.precision()
        && Texts.characters(text, 0, text.length) > type.precision();
  }

  private void addBlob(byte[] value, RowBuffer out) {
    if (kind == Kind.BYTES) {
      out.addCell(value);
    } else {
      addUndecodable(value, out);
    }
  }

  private static void addUndecodable(byte[] value, RowBuffer out) {
    out.addMisfit(Misfit.UNDECODABLE, "\\x" + HexFormat.of().formatHex(value));
  }

  /** Room for a decimal or a time that may have more digits than its type. */
  private RowBuffer beginTrial() {
    scratch.truncate(0);
    scratch.beginRow(1);
    return scratch;
  }

  private boolean keepTrial(RowBuffer out) {
    trial.moveTo(scratch.array(), 0);
    boolean fits = kind == Kind.DECIMAL ? fitsDecimal() : fitsTime();
    if (fits) {
      trial.copyCell(0, out);
    }
    return fits;
  }

  private boolean fitsDecimal() {
    if (!type.isLimited()) {
      return true;
    }
    return Decimals.isFinite(trial, 0)
        ? Decimals.fits(trial, 0, type.precision() - type.scale(), type.scale())
        : Double.isNaN(CellWriters.nearestDouble(trial, 0));
  }

  private boolean fitsTime() {
    return Times.fits(trial, 0, type.fractionDigits())
        && (kind != Kind.TIME || (trial.int64(0) >= 0 && trial.int64(0) <= Times.MICROS_PER_DAY));
  }
}
