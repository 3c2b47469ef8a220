package dev.waybill.options;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AddressTest {
  private static String password(Address address) {
    return address.secrets().get("password").reveal();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "postgresql://app@db.example:5432/shop | postgresql://app@db.example:5432/shop",
        "POSTGRES://h/shop | postgres://h/shop",
        "jdbc:postgresql://h/shop?user=app&password=secret | postgresql://app@h/shop",
        "postgresql://app:secret@[::1]:5432,h2/my%20shop?sslmode=require | postgresql://app@[::1]:5432,h2/my shop",
        "postgresql://app@corp:secret@h/shop | postgresql://app@corp@h/shop"
      })
  void itsTextNamesTheDatabaseAndNoPassword(String url, String text) {
    assertThat(Address.parse("source", url)).hasToString(text);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"p@ss", "a/b", "a#b", "a?b=c&d", "a:b", "a+b c", "@h/db", "123/456", "pässword"})
  void aPasswordIsTakenAsPeopleTypeIt(String password) {
    Address address = Address.parse("source", "postgresql://app:" + password + "@h:5432/shop");

    assertThat(password(address)).isEqualTo(password);
    assertThat(address).hasToString("postgresql://app@h:5432/shop");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          jdbc:oracle:thin:scott/tiger@h:1521/shop                | jdbc:oracle:h:1521/shop
          jdbc:oracle:thin:scott/"t@i;g=e?r"@//h/shop             | jdbc:oracle://h/shop
          jdbc:oracle:thin:scott/tiger;key=x@h/shop               | jdbc:oracle:
          jdbc:oracle:oci:scott/tiger                             | jdbc:oracle:
          jdbc:oracle:thin:@(ADDRESS=(HOST=h))?password=t@iger    | jdbc:oracle:(ADDRESS=(HOST=h))
          jdbc:sqlserver://h:1433;user=me@corp;password={t;i@ger} | jdbc:sqlserver://h:1433
          jdbc:jtds:sybase://h:5000/shop;PASSWORD=tiger           | jdbc:sybase://h:5000/shop
          jdbc:sybase:Tds:h:5000/shop?PASSWORD=tiger              | jdbc:sybase:Tds:h:5000/shop
          jdbc:db2://h:50000/shop:user=u;password=tiger;          | jdbc:db2://h:50000/shop
          jdbc:teradata://h/PASSWORD=tiger,USER=u                 | jdbc:teradata://h
          jdbc:informix-sqli://h:9088/shop:user=u;password=tiger  | jdbc:informix-sqli://h:9088/shop
          jdbc:h2:file:/data/shop;USER=sa;PASSWORD=tiger          | jdbc:h2:file:/data/shop
          jdbc:firebirdsql://h/shop?password=tiger                | jdbc:firebirdsql://h/shop
          jdbc:mysql://(host=h,password=tiger)/shop               | jdbc:mysql://(host=h
          jdbc:mysql:loadbalance://u:ti;ger@h/shop                | jdbc:mysql:h/shop
          jdbc:clickhouse://u:ti?g@er@h:8123/shop                 | jdbc:clickhouse:h:8123/shop
          jdbc:other:Password=tiger;User=u                        | jdbc:other:
          jdbc:other://h/shop;auth=ti@ger                         | jdbc:other://h/shop
          """)
  void aDriversOwnUrlIsKeptWholeAndShownWithoutItsLogin(String url, String text) {
    Address address = Address.parse("source", url);
    assertThat(address).hasToString(text);
    assertThat(address.jdbcUrl().reveal()).isEqualTo(url);
  }

  @ParameterizedTest
  @CsvSource({
    "sqlite:/data/a b.db, sqlite, /data/a b.db",
    "sqlite:///data/x/../shop.db, sqlite, /data/shop.db",
    "sqlite://shop.db, sqlite, shop.db",
    "jdbc:sqlite:file:shop.db?password=secret, sqlite, shop.db",
    "CSV:out/?delimiter=;, csv, out"
  })
  void aFileOrFolderIsKnownByItsAbsolutePath(String url, String scheme, String path) {
    assertThat(Address.parse("source", url))
        .hasToString(scheme + ":" + Path.of(path).toAbsolutePath());
  }

  @Test
  void escapesAreDecodedOnce() {
    assertThat(password(Address.parse("source", "postgresql://app:%40%2525@h/shop")))
        .isEqualTo("@%25");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"postgresql://h/shop", "postgresql://app@h:5432/shop", "postgresql://h:5432/shop"})
  void passwordsInTheQueryAreSecretsAndTheRestAreSettings(String start) {
    Address address =
        Address.parse("source", start + "?password=a@b/c&sslpassword=key&sslmode=require");

    assertThat(address).hasToString(start);
    assertThat(password(address)).isEqualTo("a@b/c");
    assertThat(address.secrets()).containsOnlyKeys("password", "sslpassword");
    assertThat(address.settings()).isEqualTo(Map.of("sslmode", "require"));
  }

  @Test
  void thePasswordInTheAddressOutranksAnother() {
    assertThat(password(Address.parse("source", "postgresql://app:own@h/shop").orPassword("other")))
        .isEqualTo("own");
    assertThat(password(Address.parse("source", "postgresql://app@h/shop").orPassword("other")))
        .isEqualTo("other");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "host=h password=secret",
        "csv:?password=secret",
        "oracle://scott/secret@h/shop",
        "sqlserver://h/shop;password=secret",
        "sqlserver://h;password=secret@x/y",
        "postgresql://app:secret@h",
        "postgresql://app:secret@/shop",
        "postgresql://app:secret%@h/shop",
        "postgresql://app:secret@h:port/shop",
        "postgresql://app:12/x?secret@h/shop"
      })
  void aRefusalNeverQuotesTheAddress(String url) {
    assertThatThrownBy(() -> Address.parse("target", url))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining("target")
        .hasMessageNotContaining("secret");
  }
}
