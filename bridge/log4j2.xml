<?xml version="1.0" encoding="UTF-8"?>
<!-- Replaces MegaMek's logging in a JVM that SDS starts. Its standard error is the log file. -->
<Configuration status="error" shutdownHook="disable">
  <Appenders>
    <Console name="log" target="SYSTEM_ERR">
      <PatternLayout pattern="%d{ABSOLUTE} %-5p %logger{1} {%t} %m%n%ex"/>
    </Console>
  </Appenders>
  <Loggers>
    <Logger name="sds" level="info"/>
    <Root level="error">
      <AppenderRef ref="log"/>
    </Root>
  </Loggers>
</Configuration>
