package dev.waybill.connectors.rows;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A growing run of rows. A row is a 16-bit cell count, then per cell a 32-bit length (-1 for NULL)
 * and its bytes. A length below -1 marks a {@link Misfit} of -1 - length bytes: its ordinal, then
 * its text.
 */
public final class RowBuffer {
  private static final int LARGEST_ARRAY = Integer.MAX_VALUE - 16;

  private final Cell cell = new Cell();
  private byte[] array;
  private int size;

  /** Fills the cell that was begun, big-endian. A ByteBuffer's checks cost more than its work. */
  public final class Cell {
    private Cell() {}

    public Cell put(byte value) {
      array[size++] = value;
      return this;
    }

    public Cell put(byte[] bytes, int offset, int length) {
      System.arraycopy(bytes, offset, array, size, length);
      size += length;
      return this;
    }

    public Cell putShort(short value) {
      Row.SHORT.set(array, size, value);
      size += Short.BYTES;
      return this;
    }

    public Cell putInt(int value) {
      Row.INT.set(array, size, value);
      size += Integer.BYTES;
      return this;
    }

    public Cell putLong(long value) {
      Row.LONG.set(array, size, value);
      size += Long.BYTES;
      return this;
    }

    public Cell putFloat(float value) {
      return putInt(Float.floatToRawIntBits(value));
    }

    public Cell putDouble(double value) {
      return putLong(Double.doubleToRawLongBits(value));
    }
  }

  public RowBuffer(int capacity) {
    this(new byte[capacity]);
  }

  /** An empty buffer that writes over this array. */
  public RowBuffer(byte[] space) {
    array = space;
  }

  public void beginRow(int cells) {
    room(Short.BYTES).putShort((short) cells);
  }

  public void addNull() {
    room(Integer.BYTES).putInt(Row.NULL);
  }

  @SuppressWarnings("EnumOrdinal") // The ordinal is the stored form.
  public void addMisfit(Misfit misfit, String text) {
    byte[] bytes = text.getBytes(UTF_8);
    room(Integer.BYTES + 1 + bytes.length)
        .putInt(Row.NULL - 1 - bytes.length)
        .put((byte) misfit.ordinal())
        .put(bytes, 0, bytes.length);
  }

  public void addCell(byte @Nullable [] value) {
    if (value == null) {
      addNull();
    } else {
      addCell(value, 0, value.length);
    }
  }

  public void addCell(byte[] bytes, int offset, int length) {
    beginCell(length).put(bytes, offset, length);
  }

  /** Starts a cell. The caller puts exactly {@code length} bytes into the result. */
  public Cell beginCell(int length) {
    return room(Integer.BYTES + length).putInt(length);
  }

  /** Starts a cell of at most so many bytes, and says where in {@link #array} to write them. */
  public int openCell(int mostBytes) {
    room(Integer.BYTES + mostBytes);
    return size + Integer.BYTES;
  }

  /** Ends the cell that was opened, just before this position. */
  public void closeCell(int end) {
    cell.putInt(end - size - Integer.BYTES);
    size = end;
  }

  /** Adds bytes that are in this format already: whole rows, or whole cells. */
  public void addRaw(byte[] bytes, int offset, int length) {
    room(length).put(bytes, offset, length);
  }

  /** The backing array, valid up to {@link #size} until the next addition. */
  public byte[] array() {
    return array;
  }

  public int size() {
    return size;
  }

  public void truncate(int size) {
    this.size = size;
  }

  public byte[] toByteArray() {
    return Arrays.copyOf(array, size);
  }

  private Cell room(int bytes) {
    if (array.length - size < bytes) {
      grow(bytes);
    }
    return cell;
  }

  private void grow(int bytes) {
    long wanted = Math.max(Math.addExact(size, bytes), array.length * 3L / 2);
    array = Arrays.copyOf(array, (int) Math.min(wanted, LARGEST_ARRAY));
  }
}
