<?xml version="1.0"?>
<project name="harbor">
  <!-- Builds it. -->
  <target name="build" depends="init">
    <javac srcdir="src"/>
  </target>
  <bean id="boat"/>
  <version>1.0</version>
</project>
