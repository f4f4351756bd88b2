<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <!-- It has no parent, whose versions of libraries would replace the server's own. -->
  <groupId>dev.assay</groupId>
  <artifactId>assay-trino-cluster</artifactId>
  <version>0.1.0-SNAPSHOT</version>
  <packaging>pom</packaging>

  <name>Assay's Trino cluster</name>
  <description>The class path of the Trino server that tests start.</description>

  <properties>
    <!-- It runs on Java 17, which later ones do not. -->
    <trino.version>435</trino.version>
    <maven.install.skip>true</maven.install.skip>
    <maven.deploy.skip>true</maven.deploy.skip>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>io.trino</groupId>
        <artifactId>trino-root</artifactId>
        <version>${trino.version}</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <!-- Optional, so that they reach no other module's class path. -->
  <dependencies>
    <dependency>
      <groupId>io.trino</groupId>
      <artifactId>trino-testing</artifactId>
      <version>${trino.version}</version>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>io.trino</groupId>
      <artifactId>trino-memory</artifactId>
      <version>${trino.version}</version>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>io.trino</groupId>
      <artifactId>trino-tpch</artifactId>
      <version>${trino.version}</version>
      <optional>true</optional>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.8.1</version>
        <executions>
          <execution>
            <goals>
              <goal>build-classpath</goal>
            </goals>
            <configuration>
              <outputFile>${project.build.directory}/classpath</outputFile>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
