package dev.waybill.pipeline.report;

import static java.util.stream.Collectors.joining;

import dev.waybill.connectors.log.CheckResult;
import dev.waybill.connectors.log.Proof;
import dev.waybill.connectors.log.Status;
import dev.waybill.connectors.log.TableResult;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** JUnit XML: a test case for each table, check and step. */
final class JunitReport {
  private JunitReport() {}

  /** A case's {@code ending} is failure, error or skipped, or empty for a pass. */
  private record Case(
      String group, String name, long millis, String ending, String message, List<String> detail) {}

  static void write(Report report, Writer out) throws IOException {
    List<Case> cases = new ArrayList<>();
    for (TableResult table : report.outcome().tables()) {
      Proof proof = table.proof();
      Grid grid = new Grid("<<<<<");
      Wording.addDifferences(grid, table, Long.MAX_VALUE);
      String ending =
          table.differs() || table.rejected() > 0
              ? "failure"
              : table.status().equals("match") ? "" : "skipped";
      cases.add(
          new Case(
              "rows",
              table.table(),
              proof == null ? 0 : proof.millis(),
              ending,
              Wording.headline(table),
              grid.lines()));
    }
    for (CheckResult check : report.outcome().checks()) {
      String name = (check.title() + " " + check.group()).strip();
      cases.add(
          new Case(
              check.table(),
              name,
              0,
              check.passed() ? "" : "failure",
              Wording.change(check.source(), check.target()),
              List.of()));
    }
    for (Itinerary.StepLine step : report.itinerary().steps()) {
      cases.add(
          new Case(
              "steps",
              step.step(),
              0,
              step.status().startsWith("done") ? "" : "skipped",
              step.status(),
              List.of()));
    }
    write(report.outcome().run().id(), report.took(), cases, out);
  }

  static void writeStopped(String run, Status status, List<String> problems, Writer out)
      throws IOException {
    write(
        run,
        Duration.ZERO,
        List.of(new Case("run", "run", 0, "error", status.toString(), problems)),
        out);
  }

  private static void write(String run, Duration took, List<Case> cases, Writer out)
      throws IOException {
    try {
      XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(out);
      xml.writeStartDocument("UTF-8", "1.0");
      xml.writeStartElement("testsuite");
      xml.writeAttribute("name", "waybill " + run);
      xml.writeAttribute("tests", Integer.toString(cases.size()));
      for (String ending : List.of("failure", "error", "skipped")) {
        long count = cases.stream().filter(each -> each.ending.equals(ending)).count();
        xml.writeAttribute(ending.equals("skipped") ? ending : ending + "s", Long.toString(count));
      }
      xml.writeAttribute("time", seconds(took.toMillis()));
      for (Case each : cases) {
        xml.writeCharacters("\n  ");
        write(each, xml);
      }
      xml.writeCharacters("\n");
      xml.writeEndDocument();
      xml.flush();
    } catch (XMLStreamException e) {
      throw new IOException(e);
    }
  }

  private static void write(Case each, XMLStreamWriter xml) throws XMLStreamException {
    xml.writeStartElement("testcase");
    xml.writeAttribute("classname", Terminal.inert(each.group));
    xml.writeAttribute("name", Terminal.inert(each.name));
    xml.writeAttribute("time", seconds(each.millis));
    if (!each.ending.isEmpty()) {
      xml.writeStartElement(each.ending);
      xml.writeAttribute("message", Terminal.inert(each.message));
      xml.writeCharacters(each.detail.stream().map(Terminal::inert).collect(joining("\n")));
      xml.writeEndElement();
    }
    xml.writeEndElement();
  }

  private static String seconds(long millis) {
    return BigDecimal.valueOf(millis, 3).toPlainString();
  }
}
