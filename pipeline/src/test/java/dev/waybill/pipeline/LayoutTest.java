package dev.waybill.pipeline;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.waybill.connectors.postgres.EmbeddedServer;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class LayoutTest {
  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(
              location -> !location.matches(Pattern.compile(".*(/test-classes/|-tests\\.jar).*")))
          .importPackages("dev.waybill");
  private static final String POSTGRES = "dev.waybill.connectors.postgres..";

  private static void forbid(String user, String... used) {
    noClasses()
        .that()
        .resideInAPackage(user)
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(used)
        .check(PRODUCT);
  }

  @Test
  void optionsUsesNothingElseOfOurs() {
    forbid(
        "dev.waybill.options..",
        "dev.waybill.connectors..",
        "dev.waybill.transforms..",
        "dev.waybill.pipeline..");
  }

  @Test
  void connectorsHasNoBeamAndUsesOnlyOptions() {
    forbid(
        "dev.waybill.connectors..",
        "org.apache.beam..",
        "dev.waybill.transforms..",
        "dev.waybill.pipeline..");
  }

  @Test
  void transformsDoesNotUsePipeline() {
    forbid("dev.waybill.transforms..", "dev.waybill.pipeline..");
  }

  @Test
  void nothingOutsideTheEnginesPackageKnowsItButToStartAnEmbeddedServer() {
    noClasses()
        .that()
        .resideOutsideOfPackage(POSTGRES)
        .should()
        .dependOnClassesThat(
            JavaClass.Predicates.resideInAnyPackage(POSTGRES, "org.postgresql..")
                .and(
                    DescribedPredicate.not(
                        JavaClass.Predicates.belongToAnyOf(EmbeddedServer.class))))
        .check(PRODUCT);
  }

  @Test
  void onlyTheCommandLineStartsEmbeddedServers() {
    noClasses()
        .that()
        .resideOutsideOfPackages(POSTGRES, "dev.waybill.pipeline.cli..")
        .should()
        .dependOnClassesThat()
        .areAssignableTo(EmbeddedServer.class)
        .check(PRODUCT);
  }
}
