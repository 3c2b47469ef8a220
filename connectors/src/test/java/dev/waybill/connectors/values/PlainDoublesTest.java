package dev.waybill.connectors.values;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Random;
import org.junit.jupiter.api.Test;

class PlainDoublesTest {
  @Test
  void givesOnlyTheNearestDoubleAndOnlyIfThatKeepsEveryDigit() {
    Random random = new Random(1);
    int taken = 0;
    for (int trial = 0; trial < 200_000; trial++) {
      // Doubles lie twice as close below a power of two as above it.
      double near = Math.scalb(trial % 3 == 0 ? 1 : random.nextDouble(), random.nextInt(-20, 62));
      BigDecimal rounded = new BigDecimal(near).round(new MathContext(random.nextInt(14, 20)));
      BigDecimal typed =
          rounded.add(rounded.ulp().multiply(BigDecimal.valueOf(random.nextInt(-1, 2))));
      double value = parse(typed.toPlainString());
      if (!Double.isNaN(value)) {
        taken++;
        assertThat(value).isEqualTo(Double.parseDouble(typed.toPlainString()));
        assertThat(new BigDecimal(value).setScale(typed.scale(), RoundingMode.HALF_EVEN))
            .isEqualTo(typed);
      }
    }
    assertThat(taken).isGreaterThan(50_000);
  }

  @Test
  void leavesOtherSpellings() {
    assertThat(new String[] {"", ".", ".5", "1.2.3", "1e3", "-1", "1 ", "9007199254740993"})
        .allSatisfy(text -> assertThat(parse(text)).isNaN());
  }

  private static double parse(String text) {
    return PlainDoubles.parse(text.getBytes(US_ASCII), 0, text.length());
  }
}
