<?xml version="1.0" encoding="UTF-8"?>
<m:manifest xmlns:m="http://openoffice.org/2001/manifest">
  <m:file-entry m:full-path="components.xml" m:media-type="application/vnd.sun.star.uno-components"/>
  <m:file-entry m:full-path="events.xcu" m:media-type="application/vnd.sun.star.configuration-data"/>
  <m:file-entry m:full-path="toolbar.xcu" m:media-type="application/vnd.sun.star.configuration-data"/>
  <m:file-entry m:full-path="window.xcu" m:media-type="application/vnd.sun.star.configuration-data"/>
</m:manifest>
