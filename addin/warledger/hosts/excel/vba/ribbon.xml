<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<customUI xmlns="http://schemas.microsoft.com/office/2009/07/customui">
  <ribbon>
    <tabs>
      <tab id="warledgerTab" label="Warledger">
        <group id="warledgerCampaign" label="Campaign">
$buttons
        </group>
      </tab>
    </tabs>
  </ribbon>
</customUI>
