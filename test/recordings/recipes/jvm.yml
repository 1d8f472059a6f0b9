tools:
  mvn: { from: Debian maven, version: mvn --version }
  gradle: { from: conda-forge, version: gradle --version | grep ^Gradle }
  javac: { from: conda-forge openjdk, version: javac --version }
  checkstyle: { from: Debian, version: checkstyle --version }
  junit: { from: Debian junit4, version: dpkg-query -W junit4 }
  ant: { from: Debian, version: ant -version 2>&1 | grep Apache }
  java: { from: conda-forge openjdk, version: java --version }

projects:
  maven:
    files:
      pom.xml: |
        <project>
          <modelVersion>4.0.0</modelVersion>
          <parent><groupId>com.example</groupId><artifactId>parent</artifactId><version>3.1.0</version><relativePath/></parent>
          <artifactId>app</artifactId>
        </project>
      settings.xml: |
        <settings><mirrors><mirror>
          <id>acme</id><mirrorOf>*</mirrorOf><url>http://packages.example.com/maven</url>
        </mirror></mirrors></settings>
  gradle:
    files:
      settings.gradle: |
        rootProject.name = 'app'
      build.gradle: |
        plugins { id 'java' }
        repositories { maven { url = 'http://packages.example.com/maven'; allowInsecureProtocol = true } }
      src/main/java/Cart.java: |
        public class Cart {
          public static int total() { return 30; }
        }

recipes:
  maven-unauthorized:
    batch: 2
    tool: mvn
    project: maven
    stub: { .: 401 }
    run: mvn -B -s settings.xml verify
    family: auth
    line: ["FATAL.*401", "ERROR.*401"]

  gradle-compile-error:
    batch: 2
    tool: gradle
    project: gradle
    files:
      src/main/java/Shop.java: |
        public class Shop {
          int sum = Cart.subtotal();
        }
    run: gradle --no-daemon assemble
    family: build
    line: "error: cannot find symbol"

  gradle-repository-502:
    batch: 3
    tool: gradle
    project: gradle
    setup: echo "dependencies { implementation 'com.example:money:1.2.0' }" >>build.gradle
    stub: { .: 502 }
    run: gradle --no-daemon build
    family: network
    transient: true
    line: "502"

  checkstyle-violations:
    batch: 3
    tool: checkstyle
    project: gradle
    run: checkstyle -c /sun_checks.xml src
    family: lint
    line: '\[ERROR\]'

  junit-failure:
    batch: 4
    tool: junit
    project: gradle
    env: { CLASSPATH: "/usr/share/java/junit4.jar:out" }
    files:
      CartTest.java: |
        import org.junit.*;
        public class CartTest {
          @Test public void starts() {}
          @Test public void appliesDiscount() { Assert.assertEquals(27, Cart.total()); }
        }
    run:
      - javac -d out src/main/java/*.java CartTest.java
      - java org.junit.runner.JUnitCore CartTest
    family: test
    line: ["AssertionError", 'appliesDiscount\(CartTest\)']

  maven-transfer-cut:
    batch: 4
    tool: mvn
    project: maven
    stub: { .: cut }
    run: mvn -B -s settings.xml package
    family: network
    transient: true
    line: ["FATAL.*Could not transfer", "ERROR.*Could not transfer"]

  gradle-task-unknown:
    batch: 5
    tool: gradle
    project: gradle
    run: gradle --no-daemon integrationTest
    family: config
    line: "not found in root"

  javac-release-unsupported:
    batch: 5
    tool: javac
    project: gradle
    run: javac --release 99 -d out src/main/java/Cart.java
    family: config
    line: "release version"

  java-heap-space:
    batch: 6
    tool: java
    files:
      Import.java: |
        public class Import {
          public static void main(String[] args) {
            System.out.println("Loading the catalogue");
            long[] rows = new long[1 << 26];
          }
        }
    run: java -Xmx64m Import.java
    family: resources
    line: "OutOfMemoryError"

  maven-parent-missing:
    batch: 6
    tool: mvn
    project: maven
    stub: {}
    run: mvn -B -s settings.xml verify
    family: dependency
    line: ["FATAL.*Could not find", "ERROR.*Could not find"]

  ant-compile-error:
    batch: 7
    tool: ant
    project: gradle
    files:
      build.xml: |
        <project default="compile"><target name="compile">
          <javac srcdir="src" destdir="." includeantruntime="false" />
        </target></project>
      src/main/java/Shop.java: |
        class Shop { String total = Cart.total(); }
    setup: export JAVA_HOME=$(dirname $(dirname $(readlink -f /usr/bin/javac)))
    run: ant
    family: build
    line: "incompatible types"

  java-unknown-host:
    batch: 7
    tool: java
    files:
      Fetch.java: |
        public class Fetch {
          public static void main(String[] args) throws Exception {
            java.net.URI.create("https://schemas.example.com/order.xsd").toURL().openStream();
          }
        }
    run: java Fetch.java
    family: network
    transient: true
    line: "UnknownHost"
