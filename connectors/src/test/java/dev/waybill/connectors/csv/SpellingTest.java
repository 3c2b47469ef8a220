package dev.waybill.connectors.csv;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Numbers and dates as people spell them. An empty result means that the text is not read. */
class SpellingTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          POINT       | 1,234,567.50               | 1234567.50
          POINT       | 12,34,567                  | 1234567
          POINT       | 1'234.5                    | 1234.5
          POINT       | 1,5                        |
          POINT       | 0,123                      |
          POINT       | 1,234 567                  |
          COMMA       | -1.234,5                   | -1234.5
          COMMA       | 1\u202f234,5e-3            | 1234.5e-3
          COMMA       | 1.5                        |
          DAY_FIRST   | 1/2/2024                   | 2024-02-01
          DAY_FIRST   | 01.02.49 7:05              | 2049-02-01 07:05
          MONTH_FIRST | 1/2/50 12:05:09 AM         | 1950-01-02 00:05:09
          MONTH_FIRST | 1/2/2024 13:05 PM          |
          MONTH_FIRST | 2024/1/2 3:04:05,5 UTC     | 2024-01-02 03:04:05.5+00
          MONTH_FIRST | 02-Mar-2024                | 2024-03-02
          DAY_FIRST   | Monday, June 3rd, 2024     | 2024-06-03
          DAY_FIRST   | 12:30 pm                   | 12:30
          """)
  void isRewrittenPlainly(Spelling spelling, String text, String plain) {
    assertThat(spelling.plain(text, 1950)).isEqualTo(plain);
  }
}
