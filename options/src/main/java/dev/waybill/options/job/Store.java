package dev.waybill.options.job;

import dev.waybill.options.Address;
import java.util.List;
import org.jspecify.annotations.Nullable;
import java.nio.file.Path;
import dev.waybill.options.Secret;
/** A named connection. Written as plain text, it is just the address. */
public record Store(
    Place place,
    @Help("Its address, as on the command line.") Secret url,
    @Help("The user, unless the address has one.") @Nullable String user,
    @Help("The password, unless the address has one.") @Nullable Secret password,
    @Help("The jars of its JDBC driver.") List<Path> drivers) {
  Address address(String role) {
    Address bare = Address.parse(role, url.reveal());
    return new Address(
            bare.scheme(), bare.user() == null ? user : bare.user(), bare.hosts(), bare.database(), bare.settings(), bare.secrets(), bare.jdbcUrl(), drivers.stream().map(Path::toString).toList())
        .orPassword(password == null ? null : password.reveal());
  }
}
