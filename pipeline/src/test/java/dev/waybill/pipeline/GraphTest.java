package dev.waybill.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.connectors.load.CopyPlan;
import dev.waybill.transforms.CopyTables;
import dev.waybill.transforms.MapColumns;
import dev.waybill.transforms.ReadChunks;
import dev.waybill.transforms.WriteChunks;
import java.util.ArrayList;
import java.util.List;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.coders.SerializableCoder;
import org.apache.beam.sdk.io.jdbc.JdbcIO;
import org.apache.beam.sdk.runners.TransformHierarchy;
import org.apache.beam.sdk.transforms.Create;
import org.junit.jupiter.api.Test;

class GraphTest extends CopyTestBase {
  @Test
  void everyElementSurvivesEncodingAndNoneIsChanged() {
    source.run(NUMBERS);
    String[] checks = {"--enforceEncodability=true", "--enforceImmutability=true"};

    assertCopied(copy(SMALL_CHUNKS, checks[0], checks[1]), "t");
    target.run("update t set v = 'other' where id = 7");
    Cli.Result verified =
        Cli.run(Cli.command("verify", source, target, "--check=count", checks[0], checks[1]));
    assertThat(verified.table("public.t").path("changed").asInt()).isEqualTo(1);
    assertCopied(
        Cli.run(Cli.command("repair", source, target, "--apply", checks[0], checks[1])), "t");
  }

  @Test
  void chunksThatAreReadIntoUsedArraysArriveWhole() {
    source.run(
        "create table t as select g id, repeat(md5(g::text), 1 + g % 20) v from generate_series(1, 150000) g; analyze t");

    assertCopied(copy("--chunk-size=5MB", "--jobs=2"), "t");
  }

  private List<Class<?>> transforms() {
    List<Class<?>> transforms = new ArrayList<>();
    try (Planned planned = Planned.of(source.url(), target.url())) {
      Pipeline pipeline = Pipeline.create();
      pipeline
          .apply(Create.of(planned.plan()).withCoder(SerializableCoder.of(CopyPlan.class)))
          .apply(CopyTables.create());
      pipeline.traverseTopologically(
          new Pipeline.PipelineVisitor.Defaults() {
            @Override
            public CompositeBehavior enterCompositeTransform(TransformHierarchy.Node node) {
              if (!node.isRootNode()) {
                transforms.add(node.getTransform().getClass());
              }
              return CompositeBehavior.ENTER_TRANSFORM;
            }

            @Override
            public void visitPrimitiveTransform(TransformHierarchy.Node node) {
              transforms.add(node.getTransform().getClass());
            }
          });
    }
    return transforms;
  }

  @Test
  void theGraphIsTheSameForOneTableAsForManyAndReadsThroughJdbcIo() {
    source.run("create table t0 (id int)");
    List<Class<?>> forOne = transforms();
    source.run(
        NUMBERS
            + "do $$ begin for i in 1..50 loop execute format('create table t%s (id int primary key)', i); end loop; end $$");

    assertThat(transforms()).isEqualTo(forOne);
    assertThat(forOne)
        .containsSubsequence(ReadChunks.class, MapColumns.class, WriteChunks.class)
        .anyMatch(JdbcIO.ReadAll.class::isAssignableFrom);
  }
}
