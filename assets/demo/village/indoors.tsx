<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="indoors" tilewidth="928" tileheight="210" tilecount="10" columns="0" objectalignment="bottom">
 <tile id="0">
  <properties>
   <property name="sortOffset" type="float" value="-12" />
  </properties>
  <image source="indoors/framing.png" width="928" height="210" />
 </tile>
 <tile id="1">
  <properties>
   <property name="sortOffset" type="float" value="-2" />
  </properties>
  <image source="indoors/doormat.png" width="120" height="62" />
 </tile>
 <tile id="2">
  <properties>
   <property name="sortOffset" type="float" value="-6" />
  </properties>
  <image source="indoors/shelves.png" width="308" height="176" />
  <objectgroup draworder="index">
   <object id="1" x="4" y="150" width="300" height="22" />
  </objectgroup>
 </tile>
 <tile id="3">
  <properties>
   <property name="sortOffset" type="float" value="-12" />
  </properties>
  <image source="indoors/counter.png" width="392" height="92" />
  <objectgroup draworder="index">
   <object id="1" x="4" y="46" width="384" height="34" />
  </objectgroup>
 </tile>
 <tile id="4">
  <properties>
   <property name="sortOffset" type="float" value="-18" />
  </properties>
  <image source="indoors/table.png" width="204" height="82" />
  <objectgroup draworder="index">
   <object id="1" x="56" y="30" width="92" height="36" />
  </objectgroup>
 </tile>
 <tile id="5">
  <properties>
   <property name="sortOffset" type="float" value="-14" />
  </properties>
  <image source="indoors/brazier.png" width="88" height="112" />
  <objectgroup draworder="index">
   <object id="1" x="14" y="78" width="60" height="22" />
  </objectgroup>
 </tile>
 <tile id="6">
  <properties>
   <property name="sortOffset" type="float" value="-12" />
  </properties>
  <image source="indoors/vase.png" width="76" height="128" />
  <objectgroup draworder="index">
   <object id="1" x="22" y="104" width="32" height="14" />
  </objectgroup>
 </tile>
 <tile id="7">
  <properties>
   <property name="sortOffset" type="float" value="-15" />
  </properties>
  <image source="indoors/barrels.png" width="112" height="95" />
  <objectgroup draworder="index">
   <object id="1" x="16" y="60" width="80" height="22" />
  </objectgroup>
 </tile>
 <tile id="8">
  <properties>
   <property name="sortOffset" type="float" value="-18" />
  </properties>
  <image source="indoors/bench.png" width="180" height="182" />
  <objectgroup draworder="index">
   <object id="1" x="38" y="140" width="104" height="26" />
  </objectgroup>
 </tile>
 <tile id="9" type="Lantern">
  <properties>
   <property name="sortOffset" type="float" value="0" />
   <property name="glowX" type="float" value="0" />
   <property name="glowY" type="float" value="-20" />
  </properties>
  <image source="indoors/red-lantern.png" width="32" height="44" />
 </tile>
</tileset>
