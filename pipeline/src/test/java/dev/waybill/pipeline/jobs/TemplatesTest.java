package dev.waybill.pipeline.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.connectors.postgres.TestServer;
import dev.waybill.pipeline.Cli;
import dev.waybill.pipeline.CliProcess;
import dev.waybill.pipeline.engines.Runs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class TemplatesTest extends MappingTestBase {
  private static final Path TEMPLATES = Path.of("../templates");
  private static final String SHOP =
      """
      create table customer (id int primary key, first_name text, last_name text, e_mail text);
      create table orders (id int primary key, customer int references customer, placed date not null, total numeric(8, 2));
      insert into customer values (1, 'Ann', 'Lee', 'Ann@example.com'), (2, 'Bo', 'Ek', 'Bo@example.com');
      insert into orders select n, 1 + n % 2, date '2019-12-25' + n, n from generate_series(1, 20) n
      """;

  private final Map<String, String> variables =
      new HashMap<>(Map.of("SOURCE_URL", source.url(), "TARGET_URL", target.url()));

  @BeforeEach
  void fill() {
    source.run(SHOP);
  }

  /** This process cannot set its own environment, and another one takes long to start. */
  private Cli.Result runFilledIn(String name) throws IOException {
    String text = Files.readString(TEMPLATES.resolve(name));
    for (Map.Entry<String, String> variable : variables.entrySet()) {
      text = text.replace("${" + variable.getKey() + "}", variable.getValue());
    }
    return Runs.verified(Cli.run("run", file(name, text), "--json"));
  }

  @Test
  void minimal() {
    Runs.verified(
        CliProcess.start(
                List.of(), variables, "run", TEMPLATES.resolve("minimal.yaml").toString(), "--json")
            .result());
    assertTargetIs("orders", "table orders");
  }

  @Test
  void mapping() throws IOException {
    runFilledIn("mapping.yaml");
    assertThat(
            target.value(
                "select concat_ws('/', email, full_name, login) from crm.customers where id = 1"))
        .isEqualTo("Ann@example.com/Ann Lee/ann@example.com");
    assertThat(target.value("select count(*) from orders")).isEqualTo("14");
  }

  @Test
  void batches() throws IOException {
    Cli.Result result = runFilledIn("batches.yaml");
    assertThat(result.json().path("batches").findValuesAsText("status"))
        .containsExactly("done", "done", "done", "done");
    assertThat(result.table("public.orders").path("copied").asInt()).isEqualTo(20);
    assertThat(result.table("totals").path("status").asText()).isEqualTo("match");
    assertThat(result.json().path("checks").findValuesAsText("type"))
        .contains("discovered", "foreign key");
    assertThat(result.json().path("notCarriedOver")).isEmpty();
    assertThat(target.value("select sum(total) from totals")).isEqualTo("210.00");
    assertThat(
            target.value("select count(*) from pg_constraint where contype = 'f' and convalidated"))
        .isEqualTo("1");
  }

  @Test
  void severalSources() throws IOException {
    variables.put("OTHER_SOURCE_URL", TestServer.first().newDatabase().run(SHOP).url());
    runFilledIn("several-sources.yaml");
    assertThat(target.rows("select shop || id from customer order by 1"))
        .containsExactly("north1", "north2", "south1", "south2");
  }
}
