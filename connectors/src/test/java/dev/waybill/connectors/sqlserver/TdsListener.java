package dev.waybill.connectors.sqlserver;

import static java.nio.charset.StandardCharsets.UTF_16LE;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * Speaks just enough TDS to let the real driver log in, describe one table and send rows. It
 * executes nothing, and records what it is sent.
 */
final class TdsListener implements AutoCloseable {
  /** SQL_Latin1_General_CP1_CI_AS. */
  static final String COLLATION = "0904d00034";

  private static final HexFormat HEX = HexFormat.of();
  private static final int BATCH = 1;
  private static final int BULK_ROWS = 7;
  private static final int LOGIN = 16;
  private static final int PRELOGIN = 18;
  private static final String VERSION_AND_NO_ENCRYPTION =
      "00000b0006" + "0100110001" + "ff" + "0f0000000000" + "02";
  private static final String LOGGED_IN =
      "e308000705" + COLLATION + "00" + "ad0a000174000004000f000000";
  private static final String DONE = "fd" + "00".repeat(12);

  final List<String> statements = new CopyOnWriteArrayList<>();
  final List<String> bulkRows = new CopyOnWriteArrayList<>();
  private final ServerSocket socket =
      new ServerSocket(0, 1, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}));
  private final List<String> types;

  /** The table's columns are c0, c1 and so on, and each type is a TYPE_INFO in hex. */
  TdsListener(List<String> types) throws IOException {
    this.types = types;
    Thread server = new Thread(this::serve);
    server.setDaemon(true);
    server.start();
  }

  int port() {
    return socket.getLocalPort();
  }

  private void serve() {
    try (Socket client = socket.accept()) {
      InputStream in = client.getInputStream();
      ByteArrayOutputStream message = new ByteArrayOutputStream();
      for (byte[] header = in.readNBytes(8); header.length == 8; header = in.readNBytes(8)) {
        message.write(in.readNBytes(ByteBuffer.wrap(header).getChar(2) - 8));
        if ((header[1] & 1) == 1) {
          String reply = answer(header[0], message.toByteArray());
          client
              .getOutputStream()
              .write(HEX.parseHex("0401%04x00000100".formatted(8 + reply.length() / 2) + reply));
          message.reset();
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private String answer(int type, byte[] message) {
    return switch (type) {
      case PRELOGIN -> VERSION_AND_NO_ENCRYPTION;
      case LOGIN -> LOGGED_IN + DONE;
      // A batch begins with the length of its headers.
      case BATCH ->
          result(new String(message, message[0], message.length - message[0], UTF_16LE)) + DONE;
      case BULK_ROWS -> {
        bulkRows.add(HEX.formatHex(message));
        yield DONE;
      }
      default -> throw new IllegalStateException("A message of type " + type);
    };
  }

  private String result(String sql) {
    statements.add(sql);
    if (!sql.contains("FMTONLY ON") && !sql.contains("sys.columns")) {
      return "";
    }
    StringBuilder columns = new StringBuilder("81%02x00".formatted(types.size()));
    for (int i = 0; i < types.size(); i++) {
      String name = "c" + i;
      columns.append("00000000" + "0900").append(types.get(i));
      columns
          .append("%02x".formatted(name.length()))
          .append(HEX.formatHex(name.getBytes(UTF_16LE)));
    }
    return columns.toString();
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }
}
