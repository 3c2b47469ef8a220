package dev.waybill.pipeline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.pipeline.Cli;
import dev.waybill.pipeline.report.Terminal;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class HelpPageTest {
  private static final Path PAGE = Path.of("../docs/command-line.md");
  private static final String MARK = "`-Dwaybill.rewrite=true`.\n";

  @Test
  void theManualShowsTheProgramsOwnHelp() throws IOException {
    StringBuilder help = new StringBuilder("\n```\n" + Cli.run("--help").out() + "```\n");
    Terminal silent =
        new Terminal(new PrintWriter(Writer.nullWriter()), new PrintWriter(Writer.nullWriter()), 0);
    for (String verb : Waybill.commandLine(silent, "").getSubcommands().keySet()) {
      help.append("\n### ")
          .append(verb)
          .append("\n\n```\n")
          .append(Cli.run(verb, "--help").out())
          .append("```\n");
    }
    String page = Files.readString(PAGE);
    String expected = page.substring(0, page.indexOf(MARK) + MARK.length()) + help;
    if (Boolean.getBoolean("waybill.rewrite")) {
      Files.writeString(PAGE, expected);
    }
    assertThat(Files.readString(PAGE)).isEqualTo(expected);
  }
}
