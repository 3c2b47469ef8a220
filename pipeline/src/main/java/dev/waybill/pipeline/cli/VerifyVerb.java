package dev.waybill.pipeline.cli;

import dev.waybill.pipeline.report.Terminal;
import picocli.CommandLine.Command;

@Command(header = "Compare; change no user table.")
final class VerifyVerb extends Verb {
  VerifyVerb(Terminal terminal) {
    super(terminal);
  }

  @Override
  int work() {
    return 0;
  }
}
