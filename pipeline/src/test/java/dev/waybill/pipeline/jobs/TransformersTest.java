package dev.waybill.pipeline.jobs;

import static dev.waybill.pipeline.engines.Runs.different;
import static dev.waybill.pipeline.engines.Runs.refused;
import static dev.waybill.pipeline.engines.Runs.verified;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.api.RowTransformer;
import dev.waybill.pipeline.Cli;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;

class TransformersTest extends MappingTestBase {
  private static final String CODE =
      """
      package shop;
      import dev.waybill.api.*;
      import java.math.BigDecimal;
      import java.util.*;
      import java.util.function.Consumer;

      public class Orders {
        public static class Tags implements RowTransformer {
          private String separator;

          public void setUp(Columns columns, Map<String, String> arguments) {
            separator = arguments.get("separator");
            columns.remove("tags");
            columns.add("tag", String.class);
          }

          public void transform(DataRow row, Consumer<DataRow> out) {
            for (String tag : row.get("tags", String.class).split(separator)) {
              out.accept(row.set("tag", tag));
            }
          }
        }

        public static class Totals implements GroupTransformer {
          public void setUp(Columns columns, Map<String, String> arguments) {
            columns.retype("amount", BigDecimal.class);
          }

          public void transform(List<DataRow> rows, Consumer<DataRow> out) {
            out.accept(rows.get(0).set("amount",
                rows.stream().map(row -> row.get("amount", BigDecimal.class)).reduce(BigDecimal::add).get()));
          }
        }
      }
      """;
  private static final String TABLES =
      """
      tables:
        tags:
          from: orders
          to: tags
          key: [id, tag]
          transformer: {className: shop.Orders$Tags, arguments: {separator: ";"}}
        totals:
          from: orders
          to: totals
          only: [customer, amount]
          key: [customer]
          transformer: {className: shop.Orders$Totals, groupBy: [customer]}
      """;

  @Test
  void rowsAndGroupsComeFromAJar() {
    source.run(
        """
        create table orders (id int primary key, customer int, amount numeric(5,2), tags text);
        insert into orders select g, g % 7, g / 10.0, 'a;b' || g from generate_series(1, 3000) g; analyze
        """);
    refused(run("copy", job(TABLES)), "There is no class shop.Orders$Tags");
    String job = job("jars: [" + jar() + "]\n" + TABLES);
    verified(run("copy", job));
    assertFollowsSource();

    source.run("delete from orders where id = 8; update orders set tags = 'c' where id = 9");
    different(run("verify", job));
    verified(run("repair", job, "--apply"));
    assertFollowsSource();

    source.run("update orders set tags = null where id = 2900");
    Cli.Result stopped = run("copy", job, "--if-exists=replace");
    refused(
        stopped,
        "shop.Orders$Tags failed on the row with id=2900, customer=2",
        "NullPointerException");
    assertThat(stopped.err()).doesNotContain("\tat ");
  }

  private void assertFollowsSource() {
    assertTargetIs(
        "tags", "select id, customer, amount, unnest(string_to_array(tags, ';')) from orders");
    assertTargetIs("totals", "select customer, sum(amount) from orders group by 1");
  }

  private String jar() {
    String classes = folder.resolve("classes").toString();
    String jar = folder.resolve("shop.jar").toString();
    String api = RowTransformer.class.getProtectionDomain().getCodeSource().getLocation().getPath();
    tool("javac", "-proc:none", "-cp", api, "-d", classes, file("Orders.java", CODE));
    tool("jar", "cf", jar, "-C", classes, ".");
    return jar;
  }

  private static void tool(String name, String... arguments) {
    assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, arguments))
        .isZero();
  }
}
