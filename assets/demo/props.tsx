<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="props" tilewidth="422" tileheight="400" tilecount="4" columns="0" objectalignment="bottom">
 <tile id="0">
  <image source="gate.png" width="422" height="400"/>
 </tile>
 <tile id="1">
  <image source="lantern.png" width="180" height="190"/>
 </tile>
 <tile id="2">
  <image source="cherry.png" width="400" height="396"/>
 </tile>
 <tile id="3">
  <image source="flowers.png" width="64" height="42"/>
 </tile>
</tileset>
