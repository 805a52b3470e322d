<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="outdoors" tilewidth="416" tileheight="354" tilecount="34" columns="0" objectalignment="bottom">
 <tile id="0">
  <properties>
   <property name="sortOffset" type="float" value="-16" />
  </properties>
  <image source="outdoors/cliff.png" width="256" height="166" />
 </tile>
 <tile id="1">
  <properties>
   <property name="sortOffset" type="float" value="-30" />
  </properties>
  <image source="outdoors/waterfall.png" width="184" height="180" />
 </tile>
 <tile id="2">
  <properties>
   <property name="sortOffset" type="float" value="-130" />
  </properties>
  <image source="outdoors/paving.png" width="412" height="260" />
 </tile>
 <tile id="3">
  <properties>
   <property name="sortOffset" type="float" value="-24" />
  </properties>
  <image source="outdoors/bridge.png" width="264" height="152" />
 </tile>
 <tile id="4">
  <properties>
   <property name="sortOffset" type="float" value="-2" />
  </properties>
  <image source="outdoors/garden.png" width="220" height="118" />
  <objectgroup draworder="index">
   <object id="1" x="10" y="12" width="200" height="96" />
  </objectgroup>
 </tile>
 <tile id="5">
  <properties>
   <property name="sortOffset" type="float" value="-8" />
  </properties>
  <image source="outdoors/lilies.png" width="64" height="56" />
 </tile>
 <tile id="6">
  <properties>
   <property name="sortOffset" type="float" value="-84" />
  </properties>
  <image source="outdoors/doorlight.png" width="260" height="94" />
 </tile>
 <tile id="7">
  <properties>
   <property name="sortOffset" type="float" value="-30" />
  </properties>
  <image source="outdoors/teahouse.png" width="416" height="354" />
  <objectgroup draworder="index">
   <object id="1" x="44" y="194" width="328" height="132" />
  </objectgroup>
 </tile>
 <tile id="8">
  <properties>
   <property name="sortOffset" type="float" value="-30" />
  </properties>
  <image source="outdoors/thatched.png" width="364" height="340" />
  <objectgroup draworder="index">
   <object id="1" x="42" y="190" width="280" height="122" />
  </objectgroup>
 </tile>
 <tile id="9">
  <properties>
   <property name="sortOffset" type="float" value="-30" />
  </properties>
  <image source="outdoors/tiled.png" width="332" height="294" />
  <objectgroup draworder="index">
   <object id="1" x="42" y="154" width="248" height="112" />
  </objectgroup>
 </tile>
 <tile id="10">
  <properties>
   <property name="sortOffset" type="float" value="-22" />
  </properties>
  <image source="outdoors/stall.png" width="208" height="192" />
  <objectgroup draworder="index">
   <object id="1" x="26" y="124" width="156" height="48" />
  </objectgroup>
 </tile>
 <tile id="11">
  <properties>
   <property name="sortOffset" type="float" value="-14" />
  </properties>
  <image source="outdoors/torii.png" width="264" height="258" />
  <objectgroup draworder="index">
   <object id="1" x="52" y="228" width="30" height="18" />
   <object id="2" x="182" y="228" width="30" height="18" />
  </objectgroup>
 </tile>
 <tile id="12">
  <properties>
   <property name="sortOffset" type="float" value="-16" />
  </properties>
  <image source="outdoors/jizo.png" width="116" height="148" />
  <objectgroup draworder="index">
   <object id="1" x="16" y="104" width="84" height="30" />
  </objectgroup>
 </tile>
 <tile id="13">
  <properties>
   <property name="sortOffset" type="float" value="-20" />
  </properties>
  <image source="outdoors/well.png" width="124" height="166" />
  <objectgroup draworder="index">
   <object id="1" x="22" y="110" width="80" height="38" />
  </objectgroup>
 </tile>
 <tile id="14">
  <properties>
   <property name="sortOffset" type="float" value="-18" />
  </properties>
  <image source="outdoors/bench.png" width="180" height="182" />
  <objectgroup draworder="index">
   <object id="1" x="38" y="140" width="104" height="26" />
  </objectgroup>
 </tile>
 <tile id="15">
  <properties>
   <property name="sortOffset" type="float" value="-15" />
  </properties>
  <image source="outdoors/drum.png" width="96" height="113" />
  <objectgroup draworder="index">
   <object id="1" x="18" y="82" width="60" height="18" />
  </objectgroup>
 </tile>
 <tile id="16">
  <properties>
   <property name="sortOffset" type="float" value="-15" />
  </properties>
  <image source="outdoors/barrels.png" width="112" height="95" />
  <objectgroup draworder="index">
   <object id="1" x="16" y="60" width="80" height="22" />
  </objectgroup>
 </tile>
 <tile id="17">
  <properties>
   <property name="sortOffset" type="float" value="-15" />
  </properties>
  <image source="outdoors/logs.png" width="112" height="81" />
  <objectgroup draworder="index">
   <object id="1" x="16" y="44" width="86" height="24" />
  </objectgroup>
 </tile>
 <tile id="18">
  <properties>
   <property name="sortOffset" type="float" value="-6" />
  </properties>
  <image source="outdoors/railing.png" width="268" height="72" />
  <objectgroup draworder="index">
   <object id="1" x="6" y="56" width="256" height="14" />
  </objectgroup>
 </tile>
 <tile id="19">
  <properties>
   <property name="sortOffset" type="float" value="-8" />
  </properties>
  <image source="outdoors/fence.png" width="136" height="56" />
  <objectgroup draworder="index">
   <object id="1" x="4" y="40" width="128" height="10" />
  </objectgroup>
 </tile>
 <tile id="20">
  <properties>
   <property name="sortOffset" type="float" value="-30" />
  </properties>
  <image source="outdoors/maple.png" width="292" height="284" />
  <objectgroup draworder="index">
   <object id="1" x="126" y="236" width="40" height="20" />
  </objectgroup>
 </tile>
 <tile id="21">
  <properties>
   <property name="sortOffset" type="float" value="-30" />
  </properties>
  <image source="outdoors/persimmon.png" width="292" height="284" />
  <objectgroup draworder="index">
   <object id="1" x="126" y="236" width="40" height="20" />
  </objectgroup>
 </tile>
 <tile id="22">
  <properties>
   <property name="sortOffset" type="float" value="-16" />
  </properties>
  <image source="outdoors/azalea.png" width="104" height="74" />
  <objectgroup draworder="index">
   <object id="1" x="20" y="38" width="64" height="22" />
  </objectgroup>
 </tile>
 <tile id="23">
  <properties>
   <property name="sortOffset" type="float" value="-16" />
  </properties>
  <image source="outdoors/hydrangea.png" width="104" height="74" />
  <objectgroup draworder="index">
   <object id="1" x="20" y="38" width="64" height="22" />
  </objectgroup>
 </tile>
 <tile id="24">
  <properties>
   <property name="sortOffset" type="float" value="-16" />
  </properties>
  <image source="outdoors/bush.png" width="104" height="74" />
  <objectgroup draworder="index">
   <object id="1" x="20" y="38" width="64" height="22" />
  </objectgroup>
 </tile>
 <tile id="25">
  <properties>
   <property name="sortOffset" type="float" value="-14" />
  </properties>
  <image source="outdoors/rock.png" width="88" height="58" />
  <objectgroup draworder="index">
   <object id="1" x="16" y="26" width="56" height="20" />
  </objectgroup>
 </tile>
 <tile id="26">
  <properties>
   <property name="sortOffset" type="float" value="-4" />
  </properties>
  <image source="outdoors/reeds.png" width="48" height="60" />
 </tile>
 <tile id="27">
  <properties>
   <property name="sortOffset" type="float" value="-30" />
  </properties>
  <image source="outdoors/cherry.png" width="292" height="284" />
  <objectgroup draworder="index">
   <object id="1" x="126" y="236" width="40" height="20" />
  </objectgroup>
 </tile>
 <tile id="28">
  <properties>
   <property name="sortOffset" type="float" value="-44" />
  </properties>
  <image source="outdoors/rope.png" width="292" height="48" />
 </tile>
 <tile id="29" type="Lantern">
  <properties>
   <property name="sortOffset" type="float" value="0" />
   <property name="glowX" type="float" value="0" />
   <property name="glowY" type="float" value="-20" />
  </properties>
  <image source="outdoors/red-lantern.png" width="32" height="44" />
 </tile>
 <tile id="30" type="Lantern">
  <properties>
   <property name="sortOffset" type="float" value="0" />
   <property name="glowX" type="float" value="0" />
   <property name="glowY" type="float" value="-20" />
  </properties>
  <image source="outdoors/white-lantern.png" width="32" height="44" />
 </tile>
 <tile id="31">
  <properties>
   <property name="sortOffset" type="float" value="-10" />
  </properties>
  <image source="outdoors/pole.png" width="36" height="196" />
  <objectgroup draworder="index">
   <object id="1" x="12" y="180" width="12" height="8" />
  </objectgroup>
 </tile>
 <tile id="32" type="Lantern">
  <properties>
   <property name="sortOffset" type="float" value="-13" />
   <property name="glowX" type="float" value="0" />
   <property name="glowY" type="float" value="-69" />
  </properties>
  <image source="outdoors/stone-lantern.png" width="68" height="111" />
  <objectgroup draworder="index">
   <object id="1" x="17" y="86" width="34" height="14" />
  </objectgroup>
 </tile>
 <tile id="33">
  <properties>
   <property name="sortOffset" type="float" value="-20" />
  </properties>
  <image source="outdoors/cedar.png" width="144" height="234" />
  <objectgroup draworder="index">
   <object id="1" x="50" y="192" width="44" height="24" />
  </objectgroup>
 </tile>
</tileset>
