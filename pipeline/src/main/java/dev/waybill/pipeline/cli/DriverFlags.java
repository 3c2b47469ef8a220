package dev.waybill.pipeline.cli;

import dev.waybill.options.Address;
import dev.waybill.options.Refusal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/** The JDBC drivers that the user brings. */
final class DriverFlags {
  @Option(
      names = "--driver",
      paramLabel = "JAR",
      description = "A JDBC driver's jar, for a jdbc: URL. Repeatable.")
  List<Path> jars = new ArrayList<>();

  Address applyTo(Address address) {
    Refusal.ifAny(
        jars.stream()
            .filter(jar -> !Files.isRegularFile(jar))
            .map(jar -> "--driver " + jar + " is not a file. Name the driver's jar.")
            .toList());
    return address.withDriverJars(
        Stream.concat(
                jars.stream().map(jar -> jar.toAbsolutePath().toString()),
                address.driverJars().stream())
            .toList());
  }
}
