package dev.waybill.connectors.rows;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A growing run of rows. A row is a 16-bit cell count, then per cell a 32-bit length (-1 for NULL)
 * and its bytes. A length below -1 marks a {@link Misfit} of -1 - length bytes: its ordinal, then
 * its text.
 */
public final class RowBuffer {
  private static final int LARGEST_ARRAY = Integer.MAX_VALUE - 16;

  private ByteBuffer buffer;

  public RowBuffer(int capacity) {
    this(new byte[capacity]);
  }

  /** An empty buffer that writes over this array. */
  public RowBuffer(byte[] space) {
    buffer = ByteBuffer.wrap(space);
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
        .put(bytes);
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
  public ByteBuffer beginCell(int length) {
    return room(Integer.BYTES + length).putInt(length);
  }

  /** Starts a cell of at most so many bytes, and says where in {@link #array} to write them. */
  public int openCell(int mostBytes) {
    return room(Integer.BYTES + mostBytes).position() + Integer.BYTES;
  }

  /** Ends the cell that was opened, just before this position. */
  public void closeCell(int end) {
    buffer.putInt(end - size() - Integer.BYTES).position(end);
  }

  /** Adds bytes that are in this format already: whole rows, or whole cells. */
  public void addRaw(byte[] bytes, int offset, int length) {
    room(length).put(bytes, offset, length);
  }

  /** The backing array, valid up to {@link #size} until the next addition. */
  public byte[] array() {
    return buffer.array();
  }

  public int size() {
    return buffer.position();
  }

  public void truncate(int size) {
    buffer.position(size);
  }

  public byte[] toByteArray() {
    return Arrays.copyOf(array(), size());
  }

  private ByteBuffer room(int bytes) {
    if (buffer.remaining() < bytes) {
      int size = size();
      long wanted = Math.max(Math.addExact(size, bytes), buffer.capacity() * 3L / 2);
      buffer = ByteBuffer.wrap(Arrays.copyOf(array(), (int) Math.min(wanted, LARGEST_ARRAY)));
      buffer.position(size);
    }
    return buffer;
  }
}
