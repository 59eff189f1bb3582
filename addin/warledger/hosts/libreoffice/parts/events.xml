<?xml version="1.0" encoding="UTF-8"?>
<oor:component-data xmlns:oor="http://openoffice.org/2001/registry" oor:package="org.openoffice.Office" oor:name="Jobs">
  <node oor:name="Jobs">
    <node oor:name="{identifier}" oor:op="replace">
      <prop oor:name="Service"><value>{identifier}</value></prop>
    </node>
  </node>
  <node oor:name="Events">{events}</node>
</oor:component-data>
