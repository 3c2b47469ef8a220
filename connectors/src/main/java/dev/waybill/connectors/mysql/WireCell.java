package dev.waybill.connectors.mysql;

import dev.waybill.connectors.rows.Kind;
import dev.waybill.connectors.rows.Misfit;
import dev.waybill.connectors.rows.RowBuffer;
import dev.waybill.connectors.values.Cells;
import dev.waybill.connectors.values.Integers;
import java.util.HexFormat;
import org.mariadb.jdbc.client.ColumnDecoder;
import org.mariadb.jdbc.client.ReadableByteBuf;

/**
 * Turns one value of the binary protocol into a cell.
 *
 * @param width its bytes, or 0 where each value begins with its length
 */
record WireCell(Form form, int width, Kind kind) {
  /** What {@link MysqlCodecs} puts before bytes that the server could not convert. */
  private static final byte UNCONVERTED = (byte) 0xFF;

  /** How a value is sent. */
  enum Form {
    SIGNED,
    UNSIGNED,
    FLOAT,
    MOMENT,
    TIME,
    STRING
  }

  static WireCell of(ColumnDecoder column, Kind kind) {
    Form integer = column.isSigned() ? Form.SIGNED : Form.UNSIGNED;
    return switch (column.getType()) {
      case TINYINT -> new WireCell(integer, 1, kind);
      case SMALLINT, YEAR -> new WireCell(integer, 2, kind);
      case MEDIUMINT, INTEGER -> new WireCell(integer, 4, kind);
      case BIGINT -> new WireCell(integer, 8, kind);
      case FLOAT -> new WireCell(Form.FLOAT, 4, kind);
      case DOUBLE -> new WireCell(Form.FLOAT, 8, kind);
      case DATE, NEWDATE, DATETIME, TIMESTAMP -> new WireCell(Form.MOMENT, 0, kind);
      case TIME -> new WireCell(Form.TIME, 0, kind);
      default -> new WireCell(Form.STRING, 0, kind);
    };
  }

  /** Moves to the value's first byte. */
  int length(ReadableByteBuf packet) {
    return width > 0 ? width : packet.readIntLengthEncodedNotNull();
  }

  void read(ReadableByteBuf packet, RowBuffer out) {
    int length = length(packet);
    int end = packet.pos() + length;
    switch (form) {
      case SIGNED, UNSIGNED -> addInteger(packet, out);
      case FLOAT -> addFloat(width == Float.BYTES ? packet.readFloat() : packet.readDouble(), out);
      case MOMENT -> WireTimes.addMoment(packet, length, kind, out);
      case TIME -> WireTimes.addTime(packet, length, kind, out);
      case STRING -> addString(packet.buf(), packet.pos(), end, out);
    }
    packet.pos(end);
  }

  private void addInteger(ReadableByteBuf packet, RowBuffer out) {
    long value =
        switch (width) {
          case 1 -> packet.readByte();
          case 2 -> packet.readShort();
          case 4 -> packet.readInt();
          default -> packet.readLong();
        };
    if (value < 0 && form == Form.UNSIGNED) {
      value &= -1L >>> (Long.SIZE - Byte.SIZE * width);
    }
    if (value < 0 && form == Form.UNSIGNED) {
      Cells.addParsed(Long.toUnsignedString(value), kind, out);
    } else if (Integers.includes(kind) || kind == Kind.BOOLEAN || kind == Kind.DECIMAL) {
      Cells.addInteger(value, kind, out);
    } else {
      Cells.addParsed(Long.toString(value), kind, out);
    }
  }

  private void addFloat(double value, RowBuffer out) {
    if (kind == Kind.FLOAT64) {
      Cells.addDouble(value, out);
    } else if (kind == Kind.FLOAT32 && (float) value == value) {
      Cells.addFloat((float) value, out);
    } else {
      Cells.addParsed(Double.toString(value), kind, out);
    }
  }

  private void addString(byte[] bytes, int from, int to, RowBuffer out) {
    if (kind == Kind.BYTES || (kind == Kind.UUID && to - from == 16)) {
      out.addCell(bytes, from, to - from);
    } else if (to > from && bytes[from] == UNCONVERTED) {
      out.addMisfit(Misfit.UNDECODABLE, "\\x" + HexFormat.of().formatHex(bytes, from + 1, to));
    } else {
      Cells.addParsed(bytes, from, to, kind, out);
    }
  }
}
