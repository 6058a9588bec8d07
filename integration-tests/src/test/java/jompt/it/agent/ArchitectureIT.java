package jompt.it.agent;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.ArchConfiguration;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.library.dependencies.SliceAssignment;
import com.tngtech.archunit.library.dependencies.SliceIdentifier;
import java.util.stream.Stream;
import jompt.it.harness.Project;
import org.junit.jupiter.api.Test;

/** Who may use whom. Maven's modules alone would allow more. */
class ArchitectureIT {
  private static final String API = "jompt.ompt..";
  private static final String BRIDGE = "jompt.internal.bridge..";
  private static final String LIBRARIES = "jompt.internal.libraries..";
  private static final String MODEL = "jompt.internal.model..";
  private static final String RULES = "jompt.internal.rules..";
  private static final String TOOLS = "jompt.internal.tools..";
  private static final JavaClasses PRODUCT = importProduct();

  @Test
  void theApiAndTheBridgeUseOnlyTheJdk() {
    mayUseOnly(API, API, BRIDGE);
    mayUseOnly(BRIDGE, API, BRIDGE);
  }

  @Test
  void theModelKnowsNoJdkInternalsButTheInliningHints() {
    mayUseOnly(MODEL, API, BRIDGE, MODEL, "jdk.internal.vm.annotation");
  }

  @Test
  void hooksUseOnlyWhatTheBootLoaderHas() {
    mayUseOnly(RULES, API, BRIDGE, MODEL, RULES, "jdk.internal..", "net.bytebuddy.asm");
  }

  @Test
  void builtInToolsSeeOnlyThePublicApi() {
    mayUseOnly(
        TOOLS,
        API,
        TOOLS,
        "jompt.micrometer",
        "org.jctools..",
        "io.micrometer..",
        "io.prometheus..",
        "com.fasterxml..",
        "javax.net.ssl");
  }

  @Test
  void whatRunsOnTheApplicationsClassPathUsesNoInternals() {
    mayUseOnly("jompt.internal.launcher..", "jompt.internal.launcher..");
    mayUseOnly(
        "jompt.micrometer..",
        API,
        "jompt.micrometer..",
        "io.micrometer..",
        "io.prometheus..",
        "org.springframework..");
  }

  @Test
  void nothingUsesTheAgentModule() {
    noClasses()
        .that()
        .resideOutsideOfPackage("jompt.internal.agent..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("jompt.internal.agent..")
        .check(PRODUCT);
  }

  @Test
  void nothingUsesUnsafeOrTheJdksLogging() {
    noClasses()
        .should()
        .dependOnClassesThat()
        .haveNameMatching(
            "sun\\.misc\\.Unsafe|java\\.util\\.logging\\..*|org\\.jctools\\.queues\\.[MS]p\\w+")
        .check(PRODUCT);
  }

  @Test
  void everythingButTheApiIsInternal() {
    classes()
        .should()
        .resideInAnyPackage(API, "jompt.micrometer..", "jompt.internal..")
        .check(PRODUCT);
  }

  @Test
  void librariesAreDescribedThroughThePublicInterfaceAlone() {
    mayUseOnly(LIBRARIES, LIBRARIES, "jompt.ompt", "jompt.ompt.integration");
  }

  /**
   * The API and the bridge that stands behind it are one unit, as an interface and its body are.
   */
  @Test
  void noPackagesFormACycle() {
    slices()
        .assignedFrom(
            new SliceAssignment() {
              @Override
              public SliceIdentifier getIdentifierOf(JavaClass type) {
                String name = type.getPackageName();
                if (!name.startsWith("jompt.")) {
                  return SliceIdentifier.ignore();
                }
                return SliceIdentifier.of(
                    name.startsWith("jompt.ompt") || name.equals("jompt.internal.bridge")
                        ? "api"
                        : name);
              }

              @Override
              public String getDescription() {
                return "packages";
              }
            })
        .should()
        .beFreeOfCycles()
        .check(PRODUCT);
  }

  @Test
  void noClassNameIsUsedTwice() {
    assertThat(
            PRODUCT.stream()
                .filter(JavaClass::isTopLevelClass)
                .map(JavaClass::getSimpleName)
                .filter(name -> !name.equals("package-info")))
        .doesNotHaveDuplicates();
  }

  private static void mayUseOnly(String user, String... used) {
    classes()
        .that()
        .resideInAPackage(user)
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage(
            Stream.concat(Stream.of("java..", "org.jspecify..", ""), Stream.of(used))
                .toArray(String[]::new))
        .check(PRODUCT);
  }

  private static JavaClasses importProduct() {
    ArchConfiguration.get().setResolveMissingDependenciesFromClassPath(false);
    return new ClassFileImporter()
        .importPaths(
            Stream.of(
                    "ompt-bridge",
                    "runtime-model",
                    "instrumentation-rules",
                    "tools",
                    "launcher",
                    "agent",
                    "micrometer-binder")
                .map(module -> Project.ROOT.resolve(module + "/target/classes"))
                .toList());
  }
}
