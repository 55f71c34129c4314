<?xml version="1.0"?>
<!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN"
  "https://checkstyle.org/dtds/configuration_1_3.dtd">
<module name="Checker">
  <module name="FileLength">
    <property name="max" value="400"/>
  </module>
  <!-- Spark's API has a given shape. -->
  <module name="SuppressionSingleFilter">
    <property name="files" value="src.main.java.org.apache.spark"/>
    <property name="checks" value="FileLength|MethodName|TypeName"/>
  </module>
  <module name="TreeWalker">
    <module name="AvoidStarImport"/>
    <module name="IllegalImport">
      <property name="illegalPkgs" value="org.mockito,org.easymock"/>
    </module>
    <module name="UnusedImports"/>
    <module name="PackageName">
      <property name="format" value="^(org\.apache\.spark|(?!.*\butils?\b)[a-z]+)(\.[a-z][a-z0-9]*)*$"/>
    </module>
    <module name="TypeName"/>
    <module name="MethodName"/>
    <module name="NeedBraces"/>
    <module name="EmptyCatchBlock"/>
    <module name="EqualsHashCode"/>
    <module name="FallThrough"/>
    <module name="ModifierOrder"/>
    <module name="OneTopLevelClass"/>
    <module name="SimplifyBooleanExpression"/>
    <module name="StringLiteralEquality"/>
    <module name="MethodLength">
      <property name="max" value="90"/>
    </module>
  </module>
</module>
