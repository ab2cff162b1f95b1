<?xml version="1.0"?>
<!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN"
  "https://checkstyle.org/dtds/configuration_1_3.dtd">
<!-- Layout is google-java-format's business; these are the rules that it cannot hold. -->
<module name="Checker">
  <property name="charset" value="UTF-8"/>
  <module name="TreeWalker">
    <!-- Newer MegaMek jars are sealed, and the rename table works from single-class imports. -->
    <module name="PackageName">
      <property name="format" value="^sds\.(agent|bridge|compiler)(\.[a-z]+)*$"/>
    </module>
    <module name="AvoidStarImport"/>
    <module name="RegexpSinglelineJava">
      <property name="format" value="^(?!import )[^&quot;]*\bmegamek\.[a-z]"/>
      <property name="ignoreComments" value="true"/>
      <property name="message" value="Import MegaMek's classes; do not spell out their packages."/>
    </module>

    <module name="ConstantName"/>
    <module name="EmptyCatchBlock"/>
    <module name="EmptyStatement"/>
    <module name="EqualsHashCode"/>
    <module name="FallThrough"/>
    <module name="LocalVariableName"/>
    <module name="MemberName"/>
    <module name="MethodName"/>
    <module name="MissingJavadocType"/>
    <module name="ModifierOrder"/>
    <module name="NeedBraces"/>
    <module name="OneTopLevelClass"/>
    <module name="ParameterName"/>
    <module name="RedundantImport"/>
    <module name="SimplifyBooleanExpression"/>
    <module name="SimplifyBooleanReturn"/>
    <module name="StringLiteralEquality"/>
    <module name="TypeName"/>
    <module name="UnusedImports"/>
    <module name="UnusedLocalVariable"/>
  </module>
</module>
