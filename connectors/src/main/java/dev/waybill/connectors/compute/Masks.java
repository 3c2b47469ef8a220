package dev.waybill.connectors.compute;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.options.Refusal;
import dev.waybill.options.Secret;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.util.HexFormat;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** Stand-ins for values: HMAC-SHA-256, under the job's key, of a tag byte and the value. */
final class Masks {
  static final int MOST_CHARACTERS = 64;
  static final int MOST_DIGITS = 18;
  private static final int LEAST_KEY_BYTES = 16;
  private static final String ALGORITHM = "HmacSHA256";

  private final byte[] key;
  private final ThreadLocal<Mac> macs = ThreadLocal.withInitial(this::newMac);

  Masks(Secret secret) {
    key = secret.reveal().getBytes(UTF_8);
    if (key.length < LEAST_KEY_BYTES) {
      throw new Refusal(
          "maskingKey is too short: it needs at least "
              + LEAST_KEY_BYTES
              + " bytes. Make one with: openssl rand -hex 32");
    }
  }

  /** So many hex digits. */
  String text(String value, int length) {
    return HexFormat.of().formatHex(hash('t', value.getBytes(UTF_8))).substring(0, length);
  }

  /** From 0 up, with at most so many digits. */
  long integer(long value, int digits) {
    byte[] hash = hash('i', ByteBuffer.allocate(Long.BYTES).putLong(value).array());
    return new BigInteger(1, hash).mod(BigInteger.TEN.pow(digits)).longValueExact();
  }

  String seal() {
    return HexFormat.of().formatHex(hash('s', new byte[0]), 0, 8);
  }

  private byte[] hash(char tag, byte[] value) {
    Mac mac = macs.get();
    mac.update((byte) tag);
    return mac.doFinal(value);
  }

  private Mac newMac() {
    try {
      Mac mac = Mac.getInstance(ALGORITHM);
      mac.init(new SecretKeySpec(key, ALGORITHM));
      return mac;
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("Every Java has " + ALGORITHM, e);
    }
  }
}
