package dev.waybill.options;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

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
