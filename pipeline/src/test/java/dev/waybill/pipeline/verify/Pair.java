package dev.waybill.pipeline.verify;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.connectors.postgres.TestDatabase;
import dev.waybill.connectors.postgres.TestServer;
import dev.waybill.pipeline.Cli;
import dev.waybill.pipeline.cli.Waybill;
import dev.waybill.pipeline.report.Terminal;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.stream.Stream;

/** A source and a target, on two servers. */
record Pair(TestDatabase source, TestDatabase target) {
  /** Two new databases, after the same statements. */
  static Pair of(String statements) {
    return new Pair(
        TestServer.first().newDatabase().run(statements),
        TestServer.second().newDatabase().run(statements));
  }

  Pair inSource(String statements) {
    source.run(statements);
    return this;
  }

  Pair inTarget(String statements) {
    target.run(statements);
    return this;
  }

  Cli.Result verify(String... flags) {
    return Cli.run(Cli.command("verify", source, target, flags));
  }

  Cli.Result repair(String... flags) {
    return Cli.run(
        Cli.command(
            "repair",
            source,
            target,
            Stream.concat(Stream.of("--apply"), Stream.of(flags)).toArray(String[]::new)));
  }

  /** Runs a verb as a person would, without {@code --json}. */
  Cli.Result plain(String verb, String... flags) {
    return Cli.run(
        Stream.concat(Stream.of(verb, source.url(), target.url()), Stream.of(flags))
            .toArray(String[]::new));
  }

  /** Runs a verb, and holds it where it announces a stage until {@code action} is done. */
  Cli.Result runMeanwhile(String stage, Runnable action, String verb, String... flags) {
    StringWriter out = new StringWriter();
    StringWriter err =
        new StringWriter() {
          @Override
          public void write(String text, int from, int length) {
            super.write(text, from, length);
            if (text.startsWith(stage)) {
              action.run();
            }
          }
        };
    int status =
        Waybill.execute(
            new Terminal(new PrintWriter(out), new PrintWriter(err), 0),
            Cli.command(verb, source, target, flags));
    return new Cli.Result(status, out.toString(), err.toString());
  }

  void assertEqual(String... tables) {
    for (String table : tables) {
      assertThat(target.contents(table)).as(table).isEqualTo(source.contents(table));
    }
  }
}
