tools:
  mvn: { from: "Debian maven, with its plugins in m2/repository", version: mvn --version }
  gradle: { from: conda-forge, version: gradle --version | grep ^Gradle }

projects:
  maven:
    files:
      src/main/java/Cart.java: |
        public class Cart { public static int total() { return 30; } }
    setup: |
      overlay "$TOOLS/m2/repository" /srv/m2
      export MAVEN_OPTS="-Dmaven.repo.local=/srv/m2 -Dmaven.legacyLocalRepo=true"
      plugin() { echo "<plugin><groupId>${4:-org.apache.maven.plugins}</groupId><artifactId>$1</artifactId><version>$2</version>$3</plugin>"; }
      pom() {
        echo "<project><modelVersion>4.0.0</modelVersion><groupId>com.example</groupId><artifactId>app</artifactId><version>1.4.0</version>
          <properties><maven.compiler.release>17</maven.compiler.release></properties>$2<build><plugins>
          $(plugin maven-resources-plugin 3.3.1)$(plugin maven-compiler-plugin 3.13.0)$(plugin maven-surefire-plugin 3.2.5)$1</plugins></build></project>" >pom.xml
      }
  gradle:
    files:
      settings.gradle: |
        rootProject.name = 'app'
      src/main/java/Cart.java: |
        public class Cart { public static int total() { return 30; } }

recipes:
  maven-enforcer-rule:
    batch: 8
    tool: mvn
    project: maven
    setup: |
      pom "$(plugin maven-enforcer-plugin 3.5.0 '<executions><execution><goals><goal>enforce</goal></goals><configuration><rules><requireJavaVersion><version>99</version></requireJavaVersion></rules></configuration></execution></executions>')"
    run: mvn -B -o compile
    family: [config, dependency]
    line: ["Detected JDK", "Rule 0"]

  maven-test-logs-provoked-errors:
    batch: 8
    tool: mvn
    project: maven
    files:
      src/test/java/CartTest.java: |
        import org.junit.jupiter.api.*;
        class CartTest {
          @Test void survivesAnOutage() { try { new java.net.Socket("db.example.com", 5432); } catch (Exception e) { e.printStackTrace(); } }
          @Test void appliesDiscount() { Assertions.assertEquals(27, Cart.total()); }
        }
    setup: |
      pom '' '<dependencies><dependency><groupId>org.junit.jupiter</groupId><artifactId>junit-jupiter</artifactId><version>5.10.2</version></dependency></dependencies>'
    run: mvn -B -o test
    family: test
    line: ["AssertionFailedError: expected", "CartTest.appliesDiscount:"]

  gradle-exec-prettier:
    batch: 8
    tool: gradle
    project: gradle
    files:
      build.gradle: |
        plugins { id 'base' }
        tasks.register('web', Exec) { commandLine 'prettier', '--check', 'web' }
        assemble.dependsOn web
      web/main.js: |
        const a   = 1
    run: gradle --no-daemon build
    family: lint
    line: "warn.*web/main.js"

  gradle-javadoc-error:
    batch: 9
    tool: gradle
    project: gradle
    files:
      build.gradle: |
        plugins { id 'java' }
      src/main/java/Shop.java: |
        /** Sells a {@link Basket}. */
        public class Shop {}
    run: gradle --no-daemon javadoc
    family: [build, lint]
    line: "error: reference not found"

  gradle-plugin-not-found:
    batch: 8
    tool: gradle
    project: gradle
    files:
      settings.gradle: |
        pluginManagement { repositories { maven { url = 'http://packages.example.com/maven'; allowInsecureProtocol = true } } }
      build.gradle: |
        plugins { id 'com.example.conventions' version '9.1' }
    stub: {}
    run: gradle --no-daemon build
    family: dependency
    line: "Plugin .* was not found"

  gradle-plugin-throws:
    batch: 9
    tool: gradle
    project: gradle
    files:
      build.gradle: |
        class Headers implements Plugin<Project> {
          void apply(Project project) {
            project.tasks.register('licenseMain') { doLast { throw new GradleException('License violations were found: src/main/java/Cart.java') } }
          }
        }
        apply plugin: 'base'
        apply plugin: Headers
        check.dependsOn 'licenseMain'
    run: gradle --no-daemon build --stacktrace
    family: lint
    line: "License violations were found"

  gradle-publish-503:
    batch: 10
    tool: gradle
    project: gradle
    files:
      build.gradle: |
        plugins { id 'java'; id 'maven-publish' }
        group = 'com.example'; version = '1.4.0'
        publishing {
          publications { app(MavenPublication) { from components.java } }
          repositories { maven { url = 'http://packages.example.com/maven'; allowInsecureProtocol = true } }
        }
    stub: { .: 503 }
    run: gradle --no-daemon publish
    family: network
    transient: true
    line: "Received status code 503"

  gradle-cache-down-then-compiler:
    batch: 10
    tool: gradle
    project: gradle
    files:
      settings.gradle: |
        buildCache { remote(HttpBuildCache) { url = 'http://cache.example.com/'; allowInsecureProtocol = true } }
      build.gradle: |
        plugins { id 'java' }
      src/main/java/Shop.java: |
        public class Shop { String sum = Cart.total(); }
    stub: { .: 503 }
    run: gradle --no-daemon --build-cache assemble
    family: build
    line: "error: incompatible types"
