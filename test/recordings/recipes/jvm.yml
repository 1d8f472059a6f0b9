tools:
  mvn: { from: Debian maven, version: mvn --version }
  gradle: { from: conda-forge, version: gradle --version | grep ^Gradle }
  javac: { from: conda-forge openjdk, version: javac --version }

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
