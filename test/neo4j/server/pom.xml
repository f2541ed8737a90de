<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>context-graph</groupId>
  <artifactId>neo4j-for-tests</artifactId>
  <version>0</version>
  <dependencies>
    <dependency>
      <groupId>org.neo4j.test</groupId>
      <artifactId>neo4j-harness</artifactId>
      <version>5.26.30</version>
    </dependency>
  </dependencies>
</project>
