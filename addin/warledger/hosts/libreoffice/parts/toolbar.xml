<?xml version="1.0" encoding="UTF-8"?>
<oor:component-data xmlns:oor="http://openoffice.org/2001/registry" oor:package="org.openoffice.Office" oor:name="Addons">
  <node oor:name="AddonUI">
    <node oor:name="OfficeToolBar">
      <node oor:name="{identifier}" oor:op="replace">{buttons}</node>
    </node>
  </node>
</oor:component-data>
