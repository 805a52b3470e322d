<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="tiles" tilewidth="64" tileheight="64" tilecount="8" columns="8">
 <image source="tiles.png" width="512" height="64"/>
 <tile id="1" type="Flowers"/>
 <tile id="3" type="Water">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
  <animation>
   <frame tileid="3" duration="500"/>
   <frame tileid="4" duration="500"/>
  </animation>
 </tile>
 <tile id="5" type="Bush">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="64" height="64"/>
  </objectgroup>
 </tile>
 <tile id="6" type="Rock">
  <objectgroup draworder="index">
   <object id="1" x="4" y="24" width="56" height="36"/>
  </objectgroup>
 </tile>
 <tile id="7" type="Gem"/>
</tileset>
