package dev.waybill.pipeline.cli;

import dev.waybill.options.TextFile;
import dev.waybill.options.Address;
import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Turns an address as typed into one that can log in. */
final class Login {
  private Login() {}

  /** The password comes from the address, else the file, else WAYBILL_<ROLE>_PASSWORD. */
  static Address of(String role, String url, @Nullable Path passwordFile) {
    Address address = Address.parse(role, url);
    if (passwordFile != null) {
      address = address.orPassword(TextFile.read(passwordFile).lines().findFirst().orElse(""));
    }
    return address.orPassword(
        System.getenv("WAYBILL_" + role.toUpperCase(Locale.ROOT) + "_PASSWORD"));
  }
}
