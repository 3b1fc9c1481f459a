<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>no.hendelse</groupId>
    <artifactId>hendelse-parent</artifactId>
    <version>0.3.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>hendelse-package</artifactId>
  <packaging>pom</packaging>
  <description>The archive: the launcher, Liberty with only our features, and the WAR.</description>

  <!-- Only so that they are built first. -->
  <dependencies>
    <dependency>
      <groupId>no.hendelse</groupId>
      <artifactId>webapp</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
    </dependency>
    <dependency>
      <groupId>no.hendelse</groupId>
      <artifactId>hendelse-launcher</artifactId>
    </dependency>
  </dependencies>

  <properties>
    <checkout>${project.basedir}/../..</checkout>
    <work>${project.build.directory}/minify</work>
    <top>hendelse-${project.version}</top>
  </properties>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <version>3.1.0</version>
        <executions>
          <execution>
            <phase>package</phase>
            <goals><goal>run</goal></goals>
            <configuration>
              <target>
                <delete dir="${work}"/>
                <copy file="${checkout}/server.xml" todir="${work}/servers/hendelse"/>
                <exec executable="${checkout}/webapp/target/liberty/wlp/bin/server" failonerror="true">
                  <env key="WLP_USER_DIR" value="${work}"/>
                  <env key="JAVA_HOME" value="${java.home}"/>
                  <env key="JVM_ARGS" value="-XX:TieredStopAtLevel=1"/>
                  <arg line="package hendelse --include=minify"/>
                  <arg value="--archive=${work}/wlp.zip"/>
                </exec>
                <tar destfile="${project.build.directory}/${top}.tar.gz" compression="gzip" longfile="posix">
                  <tarfileset file="${project.basedir}/hendelse" prefix="${top}/bin" filemode="755"/>
                  <tarfileset dir="${checkout}" includes="README.md CHANGELOG.md LICENSE server.xml docs/" prefix="${top}"/>
                  <tarfileset file="${checkout}/webapp/target/hendelse.war" prefix="${top}"/>
                  <tarfileset dir="${checkout}/tools/launcher/target" includes="launcher.jar lib/" prefix="${top}/launcher"/>
                  <zipfileset src="${work}/wlp.zip" includes="wlp/bin/" prefix="${top}" filemode="755"/>
                  <zipfileset src="${work}/wlp.zip" excludes="wlp/bin/ wlp/usr/" prefix="${top}" filemode="644" dirmode="755"/>
                </tar>
                <delete dir="${work}"/>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
