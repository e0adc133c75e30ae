"""These use Debian's Java libraries, so that neither Maven nor Gradle needs the network."""

from pathlib import Path

import pytest

from tests.support import require

LIBRARIES = Path("/usr/share/maven-repo")
TAX = """\
package shop;
import java.nio.file.*;
public class Tax {
    public static void rate(String label) throws Exception {
        Files.writeString(Path.of(System.getenv("RAN")), label + "\\n", StandardOpenOption.APPEND);
    }
}
"""
JUNIT_4 = {
    "TaxTest": """\
import org.junit.Test;
public class TaxTest {
    @Test public void isLow() throws Exception { Tax.rate("a"); }
    @Test public void isLowToo() throws Exception { Tax.rate("b"); }
    @Test public void isLowElsewhere() { throw new Error(); }
    public static class Inner {
        @Test public void isNested() throws Exception { Tax.rate("c"); }
    }
}""",
    "EachTest": """\
import org.junit.Test;
import org.junit.runners.Parameterized;
@org.junit.runner.RunWith(Parameterized.class)
public class EachTest {
    @Parameterized.Parameters(name = "{0}") public static Object[] labels() {
        return new Object[] {"d", "e"};
    }
    @Parameterized.Parameter public String label;
    @Test public void each() throws Exception { Tax.rate(label); }
    @Test public void other() { throw new Error(); }
}""",
    "Contract": """\
public abstract class Contract {
    @org.junit.Test public void holds() throws Exception { Tax.rate("f"); }
}""",
    "HeirTest": "public class HeirTest extends Contract {}",
    "OldTest": """\
public class OldTest extends junit.framework.TestCase {
    public void testRate() throws Exception { Tax.rate("g"); }
}""",
}
JUNIT_5 = {
    "TaxTest": """\
import org.junit.jupiter.api.*;
class TaxTest {
    @Test @DisplayName("is (low)") void isLow() throws Exception { Tax.rate("a"); }
    @Test void isLowElsewhere() { throw new Error(); }
    @RepeatedTest(2) void again() throws Exception { Tax.rate("b"); }
    @Nested class Inner {
        @Test void isNested() throws Exception { Tax.rate("c"); }
        @Nested class Deeper {
            @Test void isDeeper() throws Exception { Tax.rate("d"); }
        }
    }
    @org.junit.jupiter.params.ParameterizedTest
    @org.junit.jupiter.params.provider.ValueSource(strings = {"e"})
    void each(String label) throws Exception { Tax.rate(label); }
    @TestFactory DynamicTest made() { return DynamicTest.dynamicTest("x", () -> Tax.rate("f")); }
}""",
    "Contract": """\
interface Contract {
    @org.junit.jupiter.api.Test default void holds() throws Exception { Tax.rate("g"); }
}""",
    "HeirTest": "class HeirTest implements Contract {}",
}
JUNIT = {
    4: (JUNIT_4, ["junit:junit:4.x"]),
    5: (JUNIT_5, [f"org.junit.jupiter:junit-jupiter-{n}:debian" for n in ("engine", "params")]),
}


def sources(tests):
    folder = "apps/till/src/test"
    files = {f"{folder}/java/shop/{name}.java": f"package shop;\n{tests[name]}" for name in tests}
    return files | {"tax/src/main/java/shop/Tax.java": TAX}


def pom(name, *, needs=(), rest=""):
    tag = "<dependency><groupId>{}</groupId><artifactId>{}</artifactId><version>{}</version>"
    dependencies = "".join(tag.format(*each.split(":")) + "</dependency>" for each in needs)
    plugins = "".join(
        f"<plugin><artifactId>{each.name}</artifactId><version>{newest(each)}</version></plugin>"
        for plugin in ("compiler", "resources", "surefire")
        for each in LIBRARIES.glob(f"org/apache/maven/plugins/maven-{plugin}-plugin")
    )
    return f"""<project><modelVersion>4.0.0</modelVersion>
        <groupId>shop</groupId><artifactId>{name}</artifactId><version>1</version>{rest}
        <properties><maven.compiler.release>11</maven.compiler.release></properties>
        <dependencies>{dependencies}</dependencies><build><plugins>{plugins}</plugins></build>
    </project>"""


def newest(folder):
    return max((each.name for each in folder.iterdir()), key=lambda v: [*map(int, v.split("."))])


@pytest.fixture
def maven():
    require("mvn")
    if not (LIBRARIES / "org/apache/maven/plugins/maven-surefire-plugin").exists():
        pytest.skip("libsurefire-java is not installed")
    return {".mvn/maven.config": f"--offline\n--batch-mode\n-Dmaven.repo.local={LIBRARIES}\n"}


@pytest.mark.parametrize("version", JUNIT)
def test_maven(ran, maven, version):
    tests, needs = JUNIT[version]
    files = maven | sources(tests)
    modules = "<packaging>pom</packaging><modules><module>{}</module></modules>"
    files |= {
        "pom.xml": pom("all", rest=modules.format("tax</module><module>apps/till")),
        "tax/pom.xml": pom("tax"),
        "apps/till/pom.xml": pom("till", needs=[*needs, "shop:tax:1"]),
    }
    assert ran(files) == ran(files, files=True) == "a b c d e f g"


def test_gradle(ran, tmp_path, monkeypatch):
    """With JUnit 4, as Debian's Gradle is too old for JUnit 5."""
    require("gradle")
    monkeypatch.setenv("GRADLE_USER_HOME", str(tmp_path / "gradle"))
    files = sources(JUNIT_4) | {
        "gradle.properties": "org.gradle.daemon=false",
        "settings.gradle": "include 'tax', 'till'\nproject(':till').projectDir = file('apps/till')",
        "build.gradle": f"""
            subprojects {{
                apply plugin: 'java'
                repositories {{ maven {{ url = 'file://{LIBRARIES}' }} }}
                dependencies {{ testImplementation 'junit:junit:4.x' }}
            }}
            project(':till') {{ dependencies {{ implementation project(':tax') }} }}""",
    }
    assert ran(files) == ran(files, files=True) == "a b c d e f g"
