<?xml version="1.0" encoding="UTF-8"?>
<components xmlns="http://openoffice.org/2010/uno-components">
  <component loader="com.sun.star.loader.Python" uri="./loader.py">
    <implementation name="{identifier}"><service name="{identifier}"/></implementation>
  </component>
</components>
