package dev.waybill.connectors.digest;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class DigestTest {
  @Test
  void bucketsGrowWithTheTable() {
    assertThat(LongStream.of(-1, 0, 1000, 1_000_000, Long.MAX_VALUE).mapToInt(Digest::bucketsFor))
        .containsExactly(1, 1, 1, 1024, 4096);
  }

  @Test
  void partsAddUpAndSumsWrap() {
    Digest part = new Digest(2);
    part.add(1, 3, Long.MIN_VALUE + 5);
    Digest whole = new Digest(2);
    whole.addAll(part);
    whole.addAll(part);
    assertThat(whole.rows()).isEqualTo(6);
    assertThat(whole.hex()).isEqualTo("000000000000000a");
  }

  @Test
  void aBucketDiffersByItsCountOrItsSum() {
    Digest other = new Digest(4);
    other.add(1, 1, 0);
    other.add(Digest.bucketOf(-1, 4), 0, 1);
    assertThat(new Digest(4).differingBuckets(other)).containsExactly(1, 3);
  }
}
