<?xml version="1.0" encoding="UTF-8"?>
<oor:component-data xmlns:oor="http://openoffice.org/2001/registry" oor:package="org.openoffice.Office.UI" oor:name="CalcWindowState">
  <node oor:name="UIElements">
    <node oor:name="States">
      <node oor:name="private:resource/toolbar/addon_{identifier}" oor:op="replace">
        <prop oor:name="UIName"><value xml:lang="en-US">Warledger</value></prop>
      </node>
    </node>
  </node>
</oor:component-data>
