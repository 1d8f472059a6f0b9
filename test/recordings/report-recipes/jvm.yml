surefire:
  from: Debian maven, with Surefire and JUnit in the tools' m2 folder
  version: echo 3.5.4
  setup: overlay $TOOLS/m2 /srv/m2
  env: { MAVEN_OPTS: "-Dmaven.repo.local=/srv/m2 -XX:TieredStopAtLevel=1" }
  run: mvn -B -o -Dsurefire.rerunFailingTestsCount=1 test
  report: target/surefire-reports/*.xml
  files:
    pom.xml: |
      <project>
        <modelVersion>4.0.0</modelVersion>
        <groupId>com.example</groupId><artifactId>app</artifactId><version>1.0</version>
        <properties><maven.compiler.release>17</maven.compiler.release><project.build.sourceEncoding>UTF-8</project.build.sourceEncoding></properties>
        <dependencies>
          <dependency><groupId>org.junit.jupiter</groupId><artifactId>junit-jupiter</artifactId><version>5.13.4</version></dependency>
        </dependencies>
        <build><plugins>
          <plugin><artifactId>maven-resources-plugin</artifactId><version>3.3.1</version></plugin>
          <plugin><artifactId>maven-compiler-plugin</artifactId><version>3.13.0</version></plugin>
          <plugin>
            <artifactId>maven-surefire-plugin</artifactId><version>3.5.4</version>
            <dependencies><dependency><groupId>org.codehaus.plexus</groupId><artifactId>plexus-utils</artifactId><version>3.6.0</version></dependency></dependencies>
          </plugin>
        </plugins></build>
      </project>
    src/main/java/shop/Cart.java: &cart |
      package shop;
      class Cart {
        static String label() { return "coffee"; }
        static int rate() { throw new IllegalStateException("no rate for DE"); }
      }
    src/test/java/shop/CartTest.java: &test |
      package shop;
      import static org.junit.jupiter.api.Assertions.*;
      import org.junit.jupiter.api.*;
      import org.junit.jupiter.params.ParameterizedTest;
      import org.junit.jupiter.params.provider.ValueSource;
      class CartTest {
        @Test void empty() { assertTrue("".isEmpty()); }
        @Test void label() { assertEquals("tea", Cart.label()); }
        @Test void rate() { assertEquals(1, Cart.rate()); }
        @Test @Disabled void skipped() {}
        @ParameterizedTest @ValueSource(strings = {"small", "large"})
        void sizes(String size) { assertEquals("small", size); }
      }
    src/test/java/shop/QueueTest.java: |
      package shop;
      class QueueTest {
        static int tries;
        @org.junit.jupiter.api.Test void flaky() { if (tries++ == 0) throw new AssertionError("first try"); }
      }
  source: src/main/java/shop/Cart.java
  changes: &changes
    new-test: echo 'package shop; class MoreTest { @org.junit.jupiter.api.Test void added() { throw new AssertionError("not done"); } }' >src/test/java/shop/MoreTest.java
    load-error: echo 'package shop; class MoreTest { static int port = Integer.parseInt("storage"); @org.junit.jupiter.api.Test void added() {} }' >src/test/java/shop/MoreTest.java
    crash: echo 'package shop; class ZoneTest { @org.junit.jupiter.api.Test void added() { Runtime.getRuntime().halt(134); } }' >src/test/java/shop/ZoneTest.java

gradle:
  from: conda-forge gradle, Debian junit5
  version: gradle --version | grep ^Gradle
  env: { JAVA_HOME: /usr/lib/jvm/java-17-openjdk-amd64 }
  run: gradle --no-daemon --offline test
  report: build/test-results/test/*.xml
  files:
    settings.gradle: rootProject.name = 'app'
    gradle.properties: org.gradle.jvmargs=-XX:TieredStopAtLevel=1
    build.gradle: |
      plugins { id 'java' }
      dependencies {
        testImplementation fileTree(dir: '/usr/share/java', includes: ['junit-jupiter-*', 'junit-platform-*', 'opentest4j*', 'apiguardian*', 'univocity*', 'open-test-*'])
      }
      test { useJUnitPlatform() }
    src/main/java/shop/Cart.java: *cart
    src/test/java/shop/CartTest.java: *test
  source: src/main/java/shop/Cart.java
  changes: *changes
